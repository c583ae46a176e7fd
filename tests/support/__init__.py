"""What the tests, the benchmarks and the figure scripts share."""
