"""The small games that ship: a button for each, and a table for the one chosen."""

from collections.abc import Mapping
from pathlib import Path

from boardlab._base.errors import one_of
from boardlab._games import GAMES, game_type
from boardlab.kit.game import Game
from boardlab.ui.behaviours import inner_screen
from boardlab.ui.markup import Child, button, el
from boardlab.ui.screen import Host, Screen, action
from boardlab.ui.table import terms
from boardlab.ui.table.screen import TableScreen


class GamePicker(Screen):
    STYLES = (Path(__file__).with_name("kit.css"),)

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._names = [name for name in GAMES if issubclass(game_type(name), Game)]
        self._chosen = ""

    @action
    def choose(self, name: str) -> None:
        """A game that is left stays as it is, for when it is chosen again."""
        self._chosen = one_of(name, "game", self._names)
        if name not in self.inner:
            self.inner[name] = TableScreen.new(self.host, name)

    def parts(self) -> Mapping[str, Child]:
        buttons = (
            button(
                terms.title(name, self.say),
                {"type": "choose", "name": name},
                aria_pressed=name == self._chosen,
            )
            for name in self._names
        )
        table = self._chosen in self.inner and inner_screen(self._chosen)
        return {"page": el("div.bl-shelf", el("div.bl-row", buttons), table)}
