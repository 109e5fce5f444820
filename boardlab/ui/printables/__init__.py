"""Boards and cards to print."""
