"""The site's front page: the visitor's, and below it a teacher's own pages."""

from functools import partial
from urllib.parse import SplitResult, parse_qsl

from boardlab.hosts.front import screens
from boardlab.hosts.front.pictures import picture
from boardlab.hosts.front.screen import Destination, FrontPage, tile
from boardlab.lesson import catalogue, links
from boardlab.lesson.activity import Activity
from boardlab.ui.markup import Child
from boardlab.ui.screen import Host, Screen


class SiteFront(FrontPage):
    #: The rules lab needs pandas, which a browser does not have.
    LABS = tuple(name for name in FrontPage.LABS if name != "rules")
    PLACE_NAMES = (*FrontPage.PLACE_NAMES, "teacher")

    def __init__(self, host: Host, address: SplitResult) -> None:
        super().__init__(host, dict(parse_qsl(address.query)))
        self._site = address._replace(query="", fragment="").geturl()
        has_a_lesson = address.fragment.startswith(links.PREFIX)
        #: Whoever comes by a lesson's link is shown no way to the keys.
        self._is_pupil = has_a_lesson or "lesson" in self.place
        self._sent: Activity | None = None
        if has_a_lesson:
            with self.showing_errors():
                self._sent = links.lesson_in(address.fragment)
                catalogue.receive(self._sent)

    def destination(self) -> Destination | None:
        say, asked = self.say, None if self._is_pupil else self.place.get("teacher")
        if self._sent:
            make = partial(screens.lesson, self.host, self._sent)
            return Destination(self._sent.title(say.code), make, is_wide=False, has_back=False)
        if asked == "classes":
            return Destination(say("front.teacher.title"), partial(_classes, self.host))
        if asked == "lessons":
            return Destination(say("front.teacher.title"), partial(_editor, self.host, self._site))
        return super().destination()

    def panels(self) -> list[Child]:
        if self._is_pupil:
            return super().panels()
        say, words = self.say, self.say.section("front.teacher")
        lessons = say("writing.title"), say("writing.tile")
        tiles = [
            tile({"teacher": "lessons"}, picture("editor"), *lessons),
            tile({"teacher": "classes"}, picture("die"), words["classes"], words["results"]),
        ]
        return [*super().panels(), self.tiles("teacher", tiles)]


def _editor(host: Host, site: str) -> Screen:
    from boardlab.lesson.editor.screen import LessonEditorScreen
    from boardlab.lesson.editor.sharing import Desk

    return LessonEditorScreen(host, Desk(site=site))


def _classes(host: Host) -> Screen:
    from boardlab.classroom.dashboard.local import local_screen

    return local_screen(host, framed=True)
