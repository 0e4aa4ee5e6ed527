"""Measures U stolu beside boardgame.io. docs/performance.md has the method and the figures."""
