"""Writes couplets."""
