"""Builds: which steps a draft needs, and running them as jobs."""
