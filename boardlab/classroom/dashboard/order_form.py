"""The form that says what shared tables play. A teacher and a table of friends use the same."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from boardlab._base.errors import BadInput, one_of
from boardlab._base.text import Phrase
from boardlab.classroom.model import limits
from boardlab.classroom.model.order import DECISION_SECONDS, Order, game_named, game_names
from boardlab.ui.markup import Child, button, el, labelled, note, number_field, select
from boardlab.ui.panels import PanelScreen
from boardlab.ui.screen import Host, Screen, action
from boardlab.ui.table import terms
from boardlab.ui.table.fields import Name, Value, optional_number, reading
from boardlab.ui.table.looks import looks_of

#: What is left of a lesson of 45 minutes, after the dealing and before the discussion.
_USUAL_MINUTES = 25
_USUAL_SEATS, _USUAL_SECONDS = 4, 30


class OrderForm(Screen):
    STYLES = PanelScreen.STYLES

    def __init__(self, host: Host, label: str, take: Callable[[Order], None]) -> None:
        """`label` is the key of the button's text."""
        super().__init__(host)
        self._label, self._take = label, take
        self._minutes, self._seconds = str(_USUAL_MINUTES), _USUAL_SECONDS
        self._games = {name: game_named(name) for name in game_names()}
        self._choose(next(iter(self._games)))

    @action
    def field(self, name: Name, value: Value) -> None:
        if name == "game":
            self._choose(one_of(value, "game", self._games))
        elif name == "seats":
            self._seats = int(one_of(value, "seats", self._seat_choices))
        elif name == "bot":
            self._bot = one_of(value, "bot", terms.bot_choices(self._kind, self.say))
        elif name == "seconds":
            self._seconds = int(one_of(value, "seconds", list(map(str, DECISION_SECONDS))))
        elif name == "minutes":
            self._minutes = str(value)
        else:
            self._terms.change(name, value)
            self._fits &= name != "preset" and name not in self._fitted
        self._fit()

    @action
    def order(self) -> None:
        with reading(Phrase("live.order.minutes")):
            minutes = optional_number(self._minutes)
        values = dict(self._terms.values)
        self._take(Order(self._game, values, self._seats, self._bot, minutes, self._seconds))

    def parts(self) -> Mapping[str, Child]:
        say = self.say
        games = {name: terms.title(kind, say) for name, kind in self._games.items()}
        bots = terms.bot_choices(self._kind, say)
        clocks = {one: say("live.order.so_many_seconds", seconds=one) for one in DECISION_SECONDS}
        minutes = number_field("minutes", self._minutes, placeholder=say("table.setup.no_limit"))
        basics = el(
            "div.bl-fields",
            labelled(say("live.order.game"), select("game", self._game, games)),
            labelled(say("live.order.minutes"), minutes),
            labelled(say("live.order.seconds"), select("seconds", self._seconds, clocks)),
            labelled(say("live.order.seats"), select("seats", self._seats, self._seat_choices)),
            labelled(say("live.order.bots"), select("bot", self._bot, bots)),
            self._terms.game_fields(say, no_limit=str(limits.ROUNDS)),
            note(self._forecast()),
        )
        fields = self._terms.rule_fields(say)
        summary = el("summary", say("table.setup.rules"))
        house_rules = bool(fields) and el("details", summary, el("div.bl-rules", fields))
        go = button(say(self._label), None, primary=True)
        form = el("form.bl-stack", basics, house_rules, go, send={"type": "order"})
        return {"page": form}

    @property
    def _seat_choices(self) -> dict[str, str]:
        return {str(seats): str(seats) for seats in self._kind.SPEC.seats}

    def _choose(self, game: str) -> None:
        self._game, self._kind = game, self._games[game]
        spec = self._kind.SPEC
        self._looks, self._terms = looks_of(spec), terms.Terms(self._kind, {"max_rounds": ""})
        self._bot, self._seats = spec.default_bot, min(_USUAL_SEATS, spec.seats[-1])
        self._seats = max(self._seats, spec.seats[0])
        #: Whether the variant follows the time, as it does until one is chosen by hand.
        self._fits = True
        self._fitted: Mapping[str, str] = {}
        self._fit()

    def _rounds(self) -> int:
        """Returns about how many rounds a table will have."""
        rounds = limits.ROUNDS
        with suppress(BadInput):
            rounds = optional_number(self._terms.values["max_rounds"]) or rounds
        with suppress(BadInput):
            if minutes := optional_number(self._minutes):
                rounds = min(rounds, 60 * minutes // (self._seats * self._looks.seconds_a_turn))
        return max(1, rounds)

    def _fit(self) -> None:
        if self._fits:
            self._fitted = self._looks.fitting(self._rounds())
            for name, value in self._fitted.items():
                self._terms.change(name, value)

    def _forecast(self) -> str:
        say, values = self.say, self._terms.values
        if not self._fitted:
            return say("live.order.ending")
        said = [say("live.order.rounds", rounds=self._rounds())]
        if self._fits:
            rules = [
                f"{say.show(self._terms.label(name.removeprefix('rule.')))}: {values[name]}"
                for name in self._fitted
                if name.startswith("rule.")
            ]
            said.append(say("live.order.fitted") + (f" ({'; '.join(rules)})." if rules else "."))
        return " ".join([*said, say("live.order.ending")])
