"""Charts. Screens use the plain dicts of `plot.py`, and public functions give plotly figures."""
