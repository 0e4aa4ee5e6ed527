"""Servers, devices and positions to play with, for the tests, the benchmarks and the scripts."""
