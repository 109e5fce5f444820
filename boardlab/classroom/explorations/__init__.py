"""Kept for the notebooks that teachers have copied."""
