"""Speed and memory, measured on the whole product. Run `python -m benchmarks --help`."""
