"""Datasets: typed, read from a file or generated."""
