"""The site's front page: the visitor's, and below it a teacher's own pages."""

from functools import partial
from urllib.parse import SplitResult, parse_qsl

from boardlab.hosts.front.pictures import picture
from boardlab.hosts.front.screen import Destination, FrontPage, tile
from boardlab.ui.markup import Child
from boardlab.ui.screen import Host, Screen


class SiteFront(FrontPage):
    #: The rules lab needs pandas, which a browser does not have.
    LABS = tuple(name for name in FrontPage.LABS if name != "rules")
    PLACE_NAMES = (*FrontPage.PLACE_NAMES, "teacher")

    def __init__(self, host: Host, address: SplitResult) -> None:
        super().__init__(host, dict(parse_qsl(address.query)))
        #: Whoever comes by a lesson's link is shown no way to the keys.
        self._is_pupil = "lesson" in self.place

    def destination(self) -> Destination | None:
        if self.place.get("teacher") == "classes":
            return Destination(self.say("front.teacher.title"), partial(_classes, self.host))
        return super().destination()

    def panels(self) -> list[Child]:
        if self._is_pupil:
            return super().panels()
        words = self.say.section("front.teacher")
        classes = tile({"teacher": "classes"}, picture("die"), words["classes"], words["results"])
        return [*super().panels(), self.tiles("teacher", [classes])]


def _classes(host: Host) -> Screen:
    from boardlab.classroom.dashboard.local import local_screen

    return local_screen(host)
