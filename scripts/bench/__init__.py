"""`make bench`: CPU time and memory, as ratios to a baseline from the same run. Linux only."""
