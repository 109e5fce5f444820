"""First Flat's part of the coach."""
