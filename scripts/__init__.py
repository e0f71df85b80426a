"""Project steps and benchmarks. They are not installed."""
