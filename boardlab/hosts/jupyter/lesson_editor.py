"""The lesson editor in a notebook."""

from boardlab.hosts.jupyter.host import ScreenWidget
from boardlab.lesson.editor.screen import EditorScreen
from boardlab.lesson.editor.sharing import Desk


def edit_lessons(lang: str = "en") -> ScreenWidget[EditorScreen]:
    """Return the lesson editor. What it publishes is offered to this machine's classes."""
    return ScreenWidget(lambda host: EditorScreen(host, Desk()), lang)
