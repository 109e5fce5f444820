"""The lesson editor in a notebook."""

from boardlab.hosts.jupyter.host import ScreenWidget
from boardlab.hosts.jupyter.saving import Still
from boardlab.lesson.editor.screen import LessonEditorScreen
from boardlab.lesson.editor.sharing import Desk


class LessonEditor(ScreenWidget[LessonEditorScreen]):
    def _kept(self) -> Still:
        """Nothing, as a notebook may be handed on and a lesson's answers may not."""
        return []


def edit_lessons(lang: str = "en") -> LessonEditor:
    """Return the lesson editor. What it publishes is offered to this machine's classes."""
    return LessonEditor(lambda host: LessonEditorScreen(host, Desk()), lang)
