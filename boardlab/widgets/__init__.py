import lazy_loader

# The names are in __init__.pyi. One widget does not wait for them all.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
