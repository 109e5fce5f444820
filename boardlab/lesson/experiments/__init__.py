"""The experiments that a lesson file can name, each with its stage."""
