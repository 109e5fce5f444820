"""The lessons that ship."""
