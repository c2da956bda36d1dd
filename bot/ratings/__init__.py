"""Blind items, and the statistics of the ratings."""
