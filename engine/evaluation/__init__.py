"""Measures the engine against labelled tables, and prepares and reads blind judging sheets."""
