"""One copy of plotly.js for a whole page: sent when the page asks, and never widget state."""

import gzip
import threading
from collections import deque
from functools import cache
from importlib import resources

REQUEST = "boardlab:plotly.js"

_packing = threading.Lock()
_answered: deque[object] = deque(maxlen=100)


def gzipped() -> bytes:
    with _packing:
        return _pack()


@cache
def prepare() -> None:
    """Pack the script on another core while this one builds the widget."""
    threading.Thread(target=gzipped, daemon=True).start()


def is_new(ticket: object) -> bool:
    """Every waiting chart of a page asks with the same ticket; only the first is answered."""
    if ticket in _answered:
        return False
    _answered.append(ticket)
    return True


@cache
def _pack() -> bytes:
    # The file behind plotly.offline.get_plotlyjs(), without the imports that come with that.
    script = resources.files("plotly").joinpath("package_data", "plotly.min.js").read_bytes()
    return gzip.compress(script, compresslevel=1)
