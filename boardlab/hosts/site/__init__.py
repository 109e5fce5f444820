"""The static site: the same screens, run by Pyodide in the visitor's browser."""
