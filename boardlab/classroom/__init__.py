import pkgutil
from typing import Any

#: Each is imported when it is asked for: reading a class's results loads no charts and no widgets.
_MODULES = {
    "Dashboard": "boardlab.hosts.jupyter.dashboard",
    "answer_key": "boardlab.lesson.paper.keys",
    "check_installation": "boardlab.hosts.jupyter.installation",
    "explore": "boardlab.hosts.jupyter.lessons",
    "lesson": "boardlab.hosts.jupyter.lessons",
    "mark": "boardlab.lesson.marking",
    "print_sheet": "boardlab.ui.printables.sheets",
    "save_print_sheet": "boardlab.ui.printables.sheets",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return pkgutil.resolve_name(f"{_MODULES[name]}:{name}")


def __dir__() -> list[str]:
    return __all__
