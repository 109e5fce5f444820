"""The class server: one process that hosts the notebooks' screens for a whole school."""
