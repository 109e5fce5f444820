import lazy_loader

# The names are in __init__.pyi. Reading a class's results loads no charts and no widgets.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
