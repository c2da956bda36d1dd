"""The verse engine: synchronous, and deterministic for a seed."""

VERSION = "0.1.0"
