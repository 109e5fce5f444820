"""A position from a real board, typed in for the coach."""
