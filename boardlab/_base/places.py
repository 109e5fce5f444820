"""Where the shipped files are, and where a user's work is kept."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).parent.parent
#: Inside an installed wheel, or beside a checkout.
_ROOT = _PACKAGE / "_shipped" if (_PACKAGE / "_shipped").is_dir() else _PACKAGE.parent

DATA = _ROOT / "data"
NOTEBOOKS = _ROOT / "notebooks"


def home() -> Path:
    return Path(os.environ.get("BOARDLAB_HOME") or platformdirs.user_data_dir("boardlab", False))
