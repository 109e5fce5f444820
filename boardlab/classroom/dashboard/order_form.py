"""The form that says what shared tables play. A teacher and a table of friends use the same."""

from collections.abc import Callable, Mapping

from boardlab._base.errors import one_of
from boardlab._games import GAMES, game_type
from boardlab.classroom.model import limits
from boardlab.classroom.model.table import Order
from boardlab.ui.markup import Child, button, el, labelled, select
from boardlab.ui.panels import PanelScreen
from boardlab.ui.screen import Host, Screen, action
from boardlab.ui.table import terms
from boardlab.ui.table.fields import Name, Value

_USUAL_SEATS = 4
#: A game on a printed board would outlast the lesson. The small games end by themselves.
_USUAL_ROUNDS = 20


class OrderForm(Screen):
    STYLES = PanelScreen.STYLES

    def __init__(self, host: Host, label: str, take: Callable[[Order], None]) -> None:
        """`label` is the key of the button's text."""
        super().__init__(host)
        self._label, self._take = label, take
        self._choose(next(iter(GAMES)))

    @action
    def field(self, name: Name, value: Value) -> None:
        if name == "game":
            self._choose(one_of(value, "game", GAMES))
        elif name == "seats":
            self._seats = int(one_of(value, "seats", self._seat_choices))
        elif name == "bot":
            self._bot = one_of(value, "bot", terms.bot_choices(self._game, self.say))
        else:
            self._terms.change(name, value)

    @action
    def order(self) -> None:
        self._take(Order(self._game, dict(self._terms.values), self._seats, self._bot))

    def parts(self) -> Mapping[str, Child]:
        say = self.say
        games = {name: terms.title(name, say) for name in GAMES}
        bots = terms.bot_choices(self._game, say)
        basics = el(
            "div.bl-fields",
            labelled(say("server.order.game"), select("game", self._game, games)),
            labelled(say("server.order.seats"), select("seats", self._seats, self._seat_choices)),
            labelled(say("server.order.bots"), select("bot", self._bot, bots)),
            self._terms.game_fields(say),
        )
        fields = self._terms.rule_fields(say)
        summary = el("summary", say("table.setup.rules"))
        house_rules = bool(fields) and el("details", summary, el("div.bl-rules", fields))
        go = button(say(self._label), None, primary=True)
        form = el("form.bl-stack", basics, house_rules, go, send={"type": "order"})
        return {"page": form}

    @property
    def _seat_choices(self) -> dict[str, str]:
        return {str(seats): str(seats) for seats in game_type(self._game).SPEC.seats}

    def _choose(self, game: str) -> None:
        spec = game_type(game).SPEC
        self._game, self._terms, self._bot = game, terms.Terms(game), spec.default_bot
        self._seats = min(_USUAL_SEATS, spec.seats[-1])
        rounds = _USUAL_ROUNDS if isinstance(spec.default_board, str) else limits.ROUNDS
        self._terms.change("max_rounds", str(rounds))
