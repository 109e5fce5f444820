"""The lessons, a folder each, and what they are all made of."""
