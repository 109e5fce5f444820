"""The front page: tiles for the games, lessons and labs, and then the one that is chosen."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from boardlab._base.errors import BadInput, BoardlabError, one_of
from boardlab._base.text import Phrase
from boardlab._games import GAMES
from boardlab.hosts.front import screens
from boardlab.hosts.front.pictures import picture
from boardlab.lesson import catalogue
from boardlab.ui.behaviours import address
from boardlab.ui.markup import Child, Element, button, el, row
from boardlab.ui.own_boards import own_boards
from boardlab.ui.panels import PanelScreen
from boardlab.ui.screen import Host, Screen, action
from boardlab.ui.table import terms
from boardlab.ui.table.screen import TableScreen

#: Where a visitor is, as the address's query has it: {"game": "pig"}. The tiles are at {}.
Place = Mapping[str, str]

_LONGEST_NAME = 200


class Destination(NamedTuple):
    title: str
    make: Callable[[], Screen]
    is_wide: bool = True
    has_back: bool = True


class FrontPage(PanelScreen):
    """`query` is that of the page's address. A host adds places and panels by subclassing."""

    STYLES = (*PanelScreen.STYLES, Path(__file__).with_name("front.css"))
    LABS: tuple[str, ...] = tuple(screens.LABS)
    #: The names in a query that say where the visitor is.
    PLACE_NAMES: tuple[str, ...] = ("game", "board", "lesson", "lab")

    def __init__(self, host: Host, query: Mapping[str, str]) -> None:
        super().__init__(host)
        self.place = self._place_in(query)

    @action
    def go_to(self, place: dict[str, str]) -> None:
        self.place = self._place_in(place)

    def parts(self) -> Mapping[str, Child]:
        try:
            found = self.destination()
            inside = self.nest("inside", found and found.make, self.place)
        except BoardlabError as error:
            self.place, self.error, found = {}, error.message, None
        if found is None:
            self.nest("inside", None)
            page = el("div.bl-narrow", self.bar("boardlab"), el("main.bl-front", self.panels()))
            return {"page": [page, self.address(self.place, "boardlab")]}
        back = button(self.say("front.back"), {"type": "go_to", "place": {}})
        look = "div.bl-wide" if found.is_wide else "div.bl-narrow"
        page = el(look, self.bar(found.title, found.has_back and back), el("main", inside))
        return {"page": [page, self.address(self.place, f"{found.title} · boardlab")]}

    def address(self, place: Place, title: str) -> Element:
        return address(self.PLACE_NAMES, place, title, {"type": "go_to"})

    def destination(self) -> Destination | None:
        """Returns what the place leads to, or None for the tiles. It raises for an unknown one."""
        say, host, place = self.say, self.host, self.place
        if "game" in place:
            game, board = one_of(place["game"].lower(), Phrase("engine.input.game"), GAMES), None
            if "board" in place and (board := own_boards(game).get(place["board"])) is None:
                raise BadInput(Phrase("front.no_board", name=place["board"]))
            return Destination(terms.title(game, say), partial(TableScreen.new, host, game, board))
        if "lesson" in place:
            lesson = catalogue.named(place["lesson"])
            return Destination(
                lesson.heading(say.code), partial(screens.lesson, host, lesson), False
            )
        if "lab" in place:
            lab = one_of(place["lab"], Phrase("front.lab_input"), self.LABS)
            return Destination(say(f"front.lab.{lab}"), partial(screens.LABS[lab], host))
        return None

    def panels(self) -> list[Child]:
        """Returns the sections of the page with the tiles, from the top down."""
        labs = (self._described("lab", name, self.say(f"front.lab.{name}")) for name in self.LABS)
        return [
            self._headline(),
            self.tiles("games", self._games()),
            self.tiles("lessons", self._lessons()),
            self.tiles("labs", labs),
        ]

    def tiles(self, section: str, tiles: Iterable[Child]) -> Element:
        heading, about = (self.say(f"front.{section}.{part}") for part in ("title", "about"))
        return el("section", el("h2", heading), el("p.bl-muted", about), el("div.bl-tiles", tiles))

    def _place_in(self, query: Mapping[str, str]) -> Place:
        return {name: query[name][:_LONGEST_NAME] for name in self.PLACE_NAMES if query.get(name)}

    def _headline(self) -> Element:
        say = self.say
        play = button(say("front.play_now"), {"type": "go_to", "place": {"game": "monopoly"}})
        return el(
            "section.bl-hero",
            el("h2", say("front.headline")),
            el("p", say("front.pitch")),
            row(play, el("span", picture("die"), picture("die"))),
        )

    def _games(self) -> Iterable[Child]:
        say = self.say
        for game in GAMES:
            yield self._described("game", game, terms.title(game, say))
        for game in GAMES:
            for name, board in own_boards(game).items():
                about = say("front.own_board", game=terms.title(game, say), file=name)
                yield tile(
                    {"game": game, "board": name}, picture(game), say.show(board.name), about
                )

    def _lessons(self) -> Iterable[Child]:
        for label, title in catalogue.titles(self.say.code).items():
            number = el("span.bl-tile-number", label if label.isdecimal() else "★")
            yield tile({"lesson": label}, number, title)

    def _described(self, kind: str, name: str, title: str) -> Element:
        about = self.say(key) if self.say.has(key := f"front.about.{name}") else ""
        return tile({kind: name}, picture(name), title, about)


def tile(place: Place, emblem: Child, title: str, about: str = "") -> Element:
    return el(
        "button.bl-tile",
        emblem,
        el("span", el("b", title), about and el("small", about)),
        type="button",
        send={"type": "go_to", "place": place},
        aria_label=title,
        aria_description=about or None,
    )
