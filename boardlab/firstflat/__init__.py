"""First Flat: work, study and save until you own a furnished flat. `odds` has its exact models."""

import lazy_loader

# The names are in __init__.pyi. The models need numpy, and playing does not.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
