"""The controls of the rules lab, as plain data for the page."""

from typing import Any

from boardlab._base.numbers import parse_number
from boardlab._base.text import Language

#: In place of a list of choices.
SWITCH, AMOUNT = "switch", "amount"

_TWO_DICE = ((6, 6), (6,), (6, 6, 6), (4, 4), (8, 8), (12,))
RULES: dict[str, dict[str, Any]] = {
    "monopoly": {
        "free_parking_pot": SWITCH,
        "double_salary_on_start": SWITCH,
        "auctions": SWITCH,
        "extra_roll_on_double": SWITCH,
        "roll_again_after_jail": SWITCH,
        "fine_ends_turn": SWITCH,
        "salary": AMOUNT,
        "starting_cash": AMOUNT,
        "fine": AMOUNT,
        "dice": _TWO_DICE,
        "doubles_limit": (1, 2, 3, 4, None),
        "jail_turns": (1, 2, 3, 5, 10),
        "variant": ("standard", "short"),
    },
    "firstflat": {
        "start_cash": AMOUNT,
        "start_jackpot": AMOUNT,
        "dice": ((6,), (4,), (8,), (6, 6)),
        "plane_dice": ((6, 6), (4, 4), (6, 6, 6)),
        "salary_factor": (1, 2, 3, 5, 10),
        "interest_percent": (0, 5, 10, 20),
        "tickets_per_move": (0, 1, 2, 3),
        "start_work": (0, 2, 5),
        "start_study": (0, 2, 5),
    },
}
#: The keyword of each game's chain for a player's choices, and its values. The lab shows the first.
HABITS = {"monopoly": ("jail", ("pay", "stay")), "firstflat": ("arrows", ("always", "never"))}


class Knob:
    """One control. `usual` is its value before any change, and `value` its value now."""

    def __init__(self, name: str, kind: Any, value: Any, usual: Any) -> None:
        self.name, self.value, self.usual = name, value, usual
        self.kind = kind if kind in (SWITCH, AMOUNT) else "choice"
        #: A value that was set from Python is offered too.
        self.choices = list(dict.fromkeys((*kind, usual, value))) if self.kind == "choice" else []

    def read(self, sent: Any) -> Any:
        if self.kind == SWITCH:
            return bool(sent)
        if self.kind == AMOUNT:
            amount = parse_number(sent, whole=True) if sent.strip() else self.usual
            # The rules refuse a fraction in their own words.
            return int(amount) if amount == int(amount) else float(amount)
        return self.choices[int(sent)]

    def drawn(self, say: Language, currency: str) -> dict[str, Any]:
        shown = say.show(self.value) if self.kind == AMOUNT else self.value
        return {
            "name": self.name,
            "kind": self.kind,
            "label": say(f"simulation.knob.{self.name}", currency=currency),
            "value": self.choices.index(self.value) if self.choices else shown,
            "choices": [self._label(choice, say) for choice in self.choices],
            "changed": self.value != self.usual,
        }

    def _label(self, choice: Any, say: Language) -> str:
        if isinstance(choice, tuple):
            if len(set(choice)) > 1:
                return say("simulation.choice.mixed_dice", sides=choice)
            return say("simulation.choice.dice", count=len(choice), sides=choice[0])
        key = f"simulation.choice.{str(choice).lower()}"
        return say(key) if say.has(key) else say.show(choice)
