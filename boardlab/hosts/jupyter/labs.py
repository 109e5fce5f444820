"""The labs, as widgets."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boardlab._base.files import FilePath
from boardlab._base.store import FileStore
from boardlab.engine import frames
from boardlab.engine.game import Game
from boardlab.firstflat.rules import Lottery
from boardlab.firstflat.screens.lottery.explorer import LotteryScreen
from boardlab.hosts.jupyter.host import ScreenWidget
from boardlab.kit.screens.picker import GamePicker
from boardlab.markov import Chain
from boardlab.simulation import Comparison
from boardlab.ui.editor.screen import EditorScreen
from boardlab.ui.explorers.chain import ChainScreen
from boardlab.ui.explorers.rules_lab import RulesLabScreen
from boardlab.ui.position.screen import PositionScreen
from boardlab.ui.screen import Host

if TYPE_CHECKING:
    import pandas as pd


class BoardEditor(ScreenWidget[EditorScreen]):
    """Change a board of "monopoly" or "firstflat" by clicking, and see its exact chain follow.

    board: the name or file of the board to start from.
    """

    def __init__(
        self, game: str = "monopoly", board: FilePath | object | None = None, lang: str = "en"
    ) -> None:
        def make(host: Host) -> EditorScreen:
            return EditorScreen(host, game, board, FileStore(Path.cwd()))

        super().__init__(make, lang)

    @property
    def board(self) -> Any:
        """The last good board, for `board=` anywhere."""
        return self.screen.draft.now.board


class ChainExplorer(ScreenWidget[ChainScreen]):
    """Give it a chain of up to 8 states or an example's name."""

    def __init__(
        self, chain: Chain | str = "weather", lang: str = "en", seed: int | None = None
    ) -> None:
        super().__init__(partial(ChainScreen, chain=chain, seed=seed), lang)

    @property
    def chain(self) -> Chain:
        """The one on show. While the table has a mistake, this raises the error that names it."""
        return self.screen.draft.chain()

    @property
    def counts(self) -> "pd.Series[int]":
        """The token's arrivals in each state, since the last change."""
        return frames.series(self.screen.counts, "state", "count")


class LotteryExplorer(ScreenWidget[LotteryScreen]):
    """`design` is a `firstflat.Lottery`, by default the game's; it can be changed in the widget."""

    def __init__(
        self, design: Lottery | None = None, lang: str = "en", seed: int | None = None
    ) -> None:
        super().__init__(partial(LotteryScreen, design=design, seed=seed), lang)

    @property
    def design(self) -> Lottery:
        return self.screen.design


class PositionEditor(ScreenWidget[PositionScreen]):
    """Type in a position from a real board, for each player's chance to win and the coach."""

    def __init__(
        self,
        game: str = "monopoly",
        board: FilePath | object | None = None,
        rules: object = None,
        lang: str = "en",
    ) -> None:
        super().__init__(partial(PositionScreen, game=game, board=board, rules=rules), lang)

    @property
    def position(self) -> dict[str, Any]:
        """What the form holds, for `position=` anywhere."""
        return self.screen.filled().position

    @property
    def game(self) -> Game[Any]:
        """A new game in that position. While the form has a mistake, this raises its error."""
        return self.screen.game()


class RulesLab(ScreenWidget[RulesLabScreen]):
    """The arguments are those of `simulation.compare_rules`, and only set where it starts."""

    def __init__(
        self,
        game: str = "monopoly",
        change: Mapping[str, Any] | object = None,
        games: int = 300,
        *,
        rules: object = None,
        board: object = None,
        new_board: object = None,
        players: int | None = None,
        bots: object = None,
        seed: int | None = 1,
        max_rounds: int = 300,
        lang: str = "en",
    ) -> None:
        given = {"change": change, "rules": rules, "board": board, "new_board": new_board}
        given |= {"players": players, "bots": bots, "seed": seed, "max_rounds": max_rounds}
        super().__init__(lambda host: RulesLabScreen(host, game, games, **given), lang)

    @property
    def comparison(self) -> Comparison:
        """What it has played so far."""
        return self.screen.comparison


class SmallGames(ScreenWidget[GamePicker]):
    """A button for each small game that ships, and a table for the one chosen."""

    def __init__(self, lang: str = "en") -> None:
        super().__init__(GamePicker, lang)
