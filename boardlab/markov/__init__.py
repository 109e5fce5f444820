"""Finite Markov chains, in floats and in exact fractions. It knows no game."""

import lazy_loader

# The names are in __init__.pyi. A game that is only played waits for no pandas.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
