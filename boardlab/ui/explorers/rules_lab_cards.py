"""What the rules lab has found, as charts, figures and a sentence each."""

import math
from collections.abc import Mapping
from typing import Any

from boardlab._base.text import Language
from boardlab.simulation.house_rules import SIDES, Comparison
from boardlab.simulation.intervals import Estimate
from boardlab.simulation.plan import Plan
from boardlab.simulation.rows import Rows
from boardlab.ui.behaviours import chart
from boardlab.ui.markup import Child, Element, el

MEASURES = {"length": "median_rounds", "first": "first_wins", "endless": "unfinished"}


def chain_card(plan: Plan, habit: str, lang: str) -> Child:
    from boardlab.plots import rules_lab as charts  # Only a job should load pandas.

    say, knobs = Language(lang), plan.spec.part("knobs")
    shares = Comparison(plan, Rows()).landing(**{knobs.habit: habit})
    if "change" not in shares:
        note = ""
    elif shares["change"].abs().max() < 1e-12:
        note = say("simulation.chain.same")
    else:
        row: Any = shares["change"].abs().idxmax()
        place = "jail" if knobs.jail_row and row == shares.index[-1] else "square"
        sides = {side: say.percent(shares[side][row], 2) for side in SIDES}
        note = say(f"simulation.chain.{place}", square=int(row), **sides)
    return [chart(charts.landing(shares, lang, knobs.jail_row)), el("p.bl-lab-finding", note)]


def game_cards(plan: Plan, rows: Rows, running: bool, lang: str) -> dict[str, Child]:
    say = Language(lang)
    if not rows:
        return dict.fromkeys(MEASURES, not running and el("p", say("simulation.lab.waiting")))
    comparison = Comparison(plan, rows)
    return {name: _card(comparison, name, running, say) for name in MEASURES}


def tempers_card(runs: Mapping[str, tuple[Plan, Rows]], running: bool, lang: str) -> Child:
    """The change in each measure, by how the bots play."""
    say = Language(lang)
    played = {bots: Comparison(plan, rows) for bots, (plan, rows) in runs.items() if rows}
    changes = {
        name: {bots: found.estimates(measure)[-1] for bots, found in played.items()}
        for name, measure in MEASURES.items()
    }

    def cell(name: str, bots: str) -> Element:
        value, interval = _written(changes[name][bots], MEASURES[name], True, say)
        return el("td", value, el("div.bl-muted", interval))

    def finding(name: str) -> Element:
        ways = set(map(_direction, changes[name].values()))
        key = "differ" if {"up", "down"} <= ways else "some" if len(ways) > 1 else "all"
        way = next(iter(ways - {"unclear"}), "unclear")
        verdict = say(f"simulation.verdict.{name}.{way}")
        title = say(f"simulation.lab.{name}.title")
        return el(
            "p.bl-lab-finding", say(f"simulation.lab.tempers.{key}", verdict=verdict, title=title)
        )

    keys = "knob.bots", "knob.games", *(f"lab.{name}.value" for name in MEASURES)
    head = el("tr", (el("th", say(f"simulation.{key}")) for key in keys))
    lines = (
        el(
            "tr",
            el("th", say(f"simulation.choice.{bots}"), scope="row"),
            el("td", say.number(len(found.games) // len(SIDES))),
            (cell(name, bots) for name in MEASURES),
        )
        for bots, found in played.items()
    )
    table = el("div", el("table", el("thead", head), el("tbody", lines)), data_scrolls=True)
    complete = not running and len(played) == len(runs)
    return bool(played) and [table, complete and map(finding, MEASURES)]


def _direction(change: Estimate) -> str:
    return "up" if change.low > 0 else "down" if change.high < 0 else "unclear"


def _card(comparison: Comparison, name: str, running: bool, say: Language) -> Child:
    from boardlab.plots import rules_lab as charts  # Only a job should load pandas.

    measure = MEASURES[name]
    estimates = comparison.estimates(measure)
    note = say(f"simulation.verdict.{name}.{_direction(estimates[-1])}")
    if name == "length":
        figure = charts.length(comparison, say.code)
        if max(side.value for side in comparison.estimates("unfinished")[:2]) >= 0.5:
            note += " " + say("simulation.verdict.cut_off")
    else:
        figure = charts.share(comparison, measure, say.code)
    heads = (el("th", say(f"simulation.lab.{key}")) for key in (f"{name}.value", "interval"))
    lines = (
        _line(side, estimate, measure, say)
        for side, estimate in zip((*SIDES, "change"), estimates, strict=True)
    )
    table = el("table", el("thead", el("tr", el("td"), heads)), el("tbody", lines))
    # Looked at after every slice of games, chance alone would sooner or later give a verdict.
    return [chart(figure), table, el("p.bl-lab-finding", not running and note)]


def _line(side: str, estimate: Estimate, measure: str, say: Language) -> Element:
    cells = (el("td", text) for text in _written(estimate, measure, side == "change", say))
    return el("tr", el("th", say(f"simulation.side.{side}"), scope="row"), cells)


def _written(estimate: Estimate, measure: str, signed: bool, say: Language) -> tuple[str, str]:
    """The value, and its interval."""

    def figure(value: float) -> str:
        if math.isinf(value):
            return "∞" if value > 0 else "−∞"
        if measure == "median_rounds":
            text = say.number(value, int(round(value, 1) % 1 != 0))
        else:
            text = say.number(100 * value, 1) if signed else say.percent(value)
        return f"+{text}" if signed and value > 0 else text

    value, low, high = map(figure, estimate)
    if signed and measure != "median_rounds":
        value = say("simulation.points", points=value)
    return value, say("simulation.interval", low=low, high=high)
