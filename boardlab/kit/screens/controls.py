"""The last roll, a button for each option, and the log's sentences."""

from fractions import Fraction
from itertools import takewhile

from boardlab.engine.referee import ROUND_LIMIT
from boardlab.engine.steps import Event
from boardlab.engine.tables.live import DICE
from boardlab.kit.bots import RandomBot, SensibleBot
from boardlab.kit.ruleset import Race
from boardlab.kit.screens.picture import jump_in
from boardlab.kit.screens.wording import KitTable, number, outcome, word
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
            drawn = el("b.bl-drawn", outcome(table, event), key=key)
            shown.insert(0, pieces.dice(event.dice, key) if event.dice else drawn)
    return last is not None and el("div.bl-throw", pieces.badge(last.player or 0), shown)


def score(table: KitTable, seat: int) -> str:
    state = table.game.view.state
    points = state.score - bool(state.winners) if len(table.game.players) == 1 else 0
    return table.say("kit.points", points=number(table, state.score)) if points else ""


def badges(table: KitTable, seat: int) -> Child:
    """A bot that chooses at random says so."""
    bot, rules = table.game.journal.settings.bots[seat], table.game.view.analysis
    is_unsolved = False not in rules.solutions and (rules.players > 2 or rules.why_unsolved)
    is_random = type(bot) is RandomBot or (type(bot) is SensibleBot and is_unsolved)
    has_choices = not isinstance(rules, Race)
    return bool(is_random and has_choices) and el("span.bl-tag", table.say("kit.random_bot"))


def describe(table: KitTable, event: Event) -> str:
    say, player = table.say, table.name(event.player)
    match event.kind:
        case "roll" | "game_over":
            return table.sentence("table", event.kind, event)
        case "win":
            return say("table.wins", names=player)
        case "choose":
            return say("kit.log.choose", player=player, what=word(table, event.detail))
        case "draw":
            return say("kit.log.draw", player=player, what=outcome(table, event))
        case "hide":
            return say("kit.log.hide")
        case "reveal":
            return say("kit.log.reveal", what=outcome(table, event))
        case "earn":
            return say("kit.log.earn", points=number(table, float(Fraction(str(event.detail)))))
        case "state" if not table.game.ruleset.draw:
            return "→ " + word(table, event.detail)
        case "state" if jump := jump_in(table, event):
            key = "kit.log.ladder" if jump[1] > jump[0] else "kit.log.snake"
            return say(key, player=player, start=jump[0], end=jump[1])
    return ""


def why_ended(table: KitTable) -> str:
    """What happened last, and what the end means if it has no winner."""
    game, say = table.game, table.say
    if game.ending == ROUND_LIMIT:
        return say("kit.end.leader" if game.winners else "kit.end.round_limit")
    of_last_turn = takewhile(lambda event: event.turn == game.turn, reversed(table.events))
    last = next((e for e in of_last_turn if e.kind in ("roll", "draw", "reveal")), None)
    sentences = [describe(table, last)] if last else []
    if len(game.players) == 1 and any(event.kind == "earn" for event in table.events):
        sentences.append(say("kit.end.points", points=number(table, game.view.state.score)))
    elif not game.winners:
        key = "kit.end.lost" if len(game.players) == 1 else "kit.end.drawn"
        sentences.append(say(key, player=game.players[0]))
    return " ".join(sentences)
