"""The course's lessons, keys and dashboard. The widgets are imported when first asked for."""

import lazy_loader

from boardlab.lesson.marking import mark
from boardlab.lesson.paper.keys import answer_key, save_paper
from boardlab.ui.printables.sheets import print_sheet, save_print_sheet

__getattr__, _, _widgets = lazy_loader.attach(
    "boardlab.hosts.jupyter",
    submod_attrs={
        "dashboard": ["Dashboard"],
        "installation": ["check_installation"],
        "lesson_editor": ["edit_lessons"],
        "lessons": ["explore", "lesson"],
    },
)
__all__ = ["answer_key", "mark", "print_sheet", "save_paper", "save_print_sheet"]
__all__ += _widgets
__dir__ = __all__.copy
