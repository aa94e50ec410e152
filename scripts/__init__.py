"""Build-time programs: data compilers, training and benchmarks."""
