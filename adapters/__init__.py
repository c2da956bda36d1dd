"""Turns platform events into neutral requests and draws the replies."""
