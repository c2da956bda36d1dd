"""The published methods, kept as baselines."""
