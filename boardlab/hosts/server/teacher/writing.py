"""The lesson editor on the server, where it leads straight to a teacher's classes."""

from collections.abc import Callable
from urllib.parse import urlencode

from boardlab.classroom.dashboard.showing import class_label
from boardlab.hosts.server.frame import ServerScreen
from boardlab.hosts.server.school.people import Teacher
from boardlab.lesson.editor.screen import LessonEditorScreen
from boardlab.lesson.editor.sharing import Desk


def editor_of(
    office: ServerScreen, teacher: Teacher, show: Callable[[int], None]
) -> LessonEditorScreen:
    """`show` leaves the editor for the class with an id."""
    school, classes = office.school, office.school.classes_of(teacher)

    def names() -> dict[int, str]:
        return {one.id: class_label(one.name, office.say) for one in classes.all()}

    def teach(id: int, key: str) -> None:
        classes.get(id).teach(key)
        show(id)

    def visitors_link(name: str) -> str:
        token, address = school.visitors.token, school.addresses.for_phones(office.visit.address)
        query = {"token": token, "lesson": name, "lang": office.viewer.lang}
        is_open = address and (token is not None or school.visitors_allowed)
        return f"{address}?{urlencode({k: v for k, v in query.items() if v})}" if is_open else ""

    return LessonEditorScreen(office.page, Desk(teacher.owns_as, "", names, teach, visitors_link))
