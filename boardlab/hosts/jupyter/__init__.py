"""The Jupyter host."""
