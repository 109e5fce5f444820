"""The tabs, and the parts of tabs, that suit any game."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol, TypeVar, cast

from boardlab._base.errors import BadInput
from boardlab._base.text import Language, Phrase
from boardlab.markov.count_band import Band
from boardlab.plots import live
from boardlab.ui.markup import Child, el
from boardlab.ui.table.looks import AnyTable, Counted, Tab

T = TypeVar("T")


class Ask(Protocol):
    """Returns `model(*arguments)`. `quick` says that this takes under 50 ms."""

    def __call__(self, quick: bool, model: Callable[..., T], /, *arguments: object) -> T: ...


def at_once(quick: bool, model: Callable[..., T], /, *arguments: object) -> T:
    """The `Ask` of work that is in a job already."""
    return model(*arguments)


class StillWorking(BadInput):
    """A model's job is still out. The table shows this message in place of the chart."""


class ModelTab(Tab):
    """A tab whose models become jobs where a board or its rules make them slow."""

    SAME_FOR_ALL = True

    def __init__(self) -> None:
        #: By model: the arguments that it was last given, and its result or its refusal.
        self._answers: dict[object, tuple[object, Any]] = {}
        self._job: Callable[[], Any] | None = None

    def ask(self, quick: bool, model: Callable[..., T], /, *arguments: object) -> T:
        """An `Ask`. A slow model and its arguments must pickle."""
        if quick:
            return model(*arguments)
        asked, answer = self._answers.get(model, (None, None))
        if asked != arguments:
            self._job = partial(_answer, model, arguments)
            raise StillWorking(Phrase("coach.tab.thinking"))
        if isinstance(answer, BadInput):
            raise BadInput(answer.message)
        return cast(T, answer)

    def job(self, table: AnyTable) -> Callable[[], Any] | None:
        return self._job

    def take(self, result: Any) -> None:
        self._answers |= result
        self._job = None


def _answer(model: Callable[..., object], arguments: tuple[object, ...]) -> dict[object, object]:
    try:
        return {model: (arguments, model(*arguments))}
    except BadInput as refusal:
        return {model: (arguments, refusal)}


class WealthTab(Tab):
    LABEL = "table.tab.wealth"
    LONG_RUN = SAME_FOR_ALL = True

    def figure(self, table: AnyTable) -> Any:
        game = table.game
        by_turn = game.journal.wealth
        if not game.over:
            by_turn = [*by_turn, tuple(map(game.view.wealth, range(len(game.players))))]
        return live.wealth(game.players, by_turn, game.board.currency, table.say.code)


class CountingTab(ModelTab):
    """A chart of what chance did, in this game and in those that fast-forward added."""

    LONG_RUN = True

    _counted: Counted

    def count(self, table: AnyTable) -> Counted:
        raise NotImplementedError

    def remarks(self, table: AnyTable) -> Child:
        return None

    def figure(self, table: AnyTable) -> Any:
        name = type(self), table.say.code, *table.choices.items()
        try:
            self._counted = table.shared.once(name, lambda: self.count(table))
        except StillWorking:
            # The last chart stays meanwhile, or it would flicker at every roll.
            if not hasattr(self, "_counted"):
                raise
        return self._counted.figure

    def text(self, table: AnyTable) -> Child:
        invitation = (
            table.in_charge and not any(self._counted.counts) and table.say("table.no_rolls")
        )
        verdict = self._counted.verdict or invitation
        return [el("p", verdict, " ", extra_games(table)), self.remarks(table)]


def extra_games(table: AnyTable) -> str:
    games = len(table.shared.extra_games)
    return table.say("table.extra_games", games=games) if games else ""


def against_band(
    name: str,
    title: str,
    labels: Sequence[str],
    shares: Sequence[float],
    counts: Sequence[int],
    band: Band,
    ticks: dict[int, str],
    say: Language,
) -> Counted:
    """Counts beside their long-run shares, and how many of them lie in the band."""
    possible = [row for row, count in enumerate(counts) if count or band.mean[row] > 0]
    inside = sum(int(band.low[row] <= counts[row] <= band.high[row]) for row in possible)
    verdict = say("table.in_band", inside=inside, bars=len(possible)) if sum(counts) else ""
    figure = live.landings(labels, shares, counts, band, say.code, ticks, title)
    return Counted(name, labels, counts, list(map(float, band.mean)), figure, verdict)
