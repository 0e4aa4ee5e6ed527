"""A package, so that one Chromium can serve all the tests in it."""
