"""The last roll, a button for each option, and the log's sentences."""

from fractions import Fraction

from boardlab.engine.steps import Event
from boardlab.engine.tables.live import DICE
from boardlab.kit.screens.wording import KitTable, number, word
from boardlab.ui.markup import Child, Element, button, el, row
from boardlab.ui.table import panels, pieces
from boardlab.ui.table.messages import moving


def middle(table: KitTable) -> Element:
    decision, say = table.game.journal.open_decision(), table.say
    if not table.is_asked:
        return panels.panel(_last_chance(table), panels.waiting(table, decision.player), row())
    answers: Child
    if decision.kind == DICE:
        answers = panels.dice_form(table)
    elif decision.kind == "roll":
        answers = button(say("table.roll"), moving(table.game.options[0], decision.seat), True)
    else:
        answers = [
            button(word(table, option), moving(move, decision.seat), data_next=not place)
            for place, (option, move) in enumerate(
                zip(decision.about.options, table.game.options, strict=True)
            )
        ]
    prompt = say("kit.prompt." + decision.kind, player=decision.player)
    return panels.panel(_last_chance(table), prompt, el("div.bl-row.bl-options", answers))


def _last_chance(table: KitTable) -> Child:
    """What was rolled or drawn last, by whom; several in one turn stand side by side."""
    shown: list[Element] = []
    last = None
    for key, event in table.latest():
        if len(shown) == 4 or (last and (event.turn, event.player) != (last.turn, last.player)):
            break
        if event.kind in ("roll", "draw"):
            last = event
            drawn = el("b.bl-drawn", word(table, event.detail), key=key)
            shown.insert(0, pieces.dice(event.dice, key) if event.dice else drawn)
    return last is not None and el("div.bl-throw", pieces.badge(last.player or 0), shown)


def score(table: KitTable, seat: int) -> str:
    state = table.game.view.state
    points = state.score - bool(state.winners) if len(table.game.players) == 1 else 0
    return table.say("kit.points", points=number(table, state.score)) if points else ""


def describe(table: KitTable, event: Event) -> str:
    say, player = table.say, table.name(event.player)
    match event.kind:
        case "roll" | "game_over":
            return table.sentence("table", event.kind, event)
        case "win":
            return say("table.wins", names=player)
        case "choose" | "draw":
            return say(f"kit.log.{event.kind}", player=player, what=word(table, event.detail))
        case "earn":
            return say("kit.log.earn", points=number(table, float(Fraction(str(event.detail)))))
        case "state" if not table.game.ruleset.draw:
            return "→ " + word(table, event.detail)
    return ""


def why_ended(table: KitTable) -> str:
    if table.game.ending == "round_limit":
        return table.say("kit.round_limit")
    last = next((event for _, event in table.latest() if event.kind in ("roll", "draw")), None)
    is_of_last_turn = last is not None and last.turn == table.game.turn
    return describe(table, last) if last and is_of_last_turn else ""
