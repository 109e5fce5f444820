"""The hosts that show screens: Jupyter and the server."""
