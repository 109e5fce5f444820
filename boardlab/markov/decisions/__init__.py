"""Rules that hold choices: their value under a policy, and the best policy. It knows no game."""

import lazy_loader

# The names are in __init__.pyi. Only playing a game needs no scipy.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
