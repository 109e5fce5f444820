"""Monopoly's part of the coach."""
