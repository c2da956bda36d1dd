"""Turns a folder of text into a language pack."""
