"""The parts of the board's middle that games share: dialogs, real dice, auctions, the end."""

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.engine.steps import Bid, Move, Pass, Rolled
from boardlab.engine.tables.live import DICE
from boardlab.ui import markup
from boardlab.ui.markup import Child, Element, button, el, row
from boardlab.ui.table import pieces
from boardlab.ui.table.looks import AnyTable, Looks
from boardlab.ui.table.messages import moving, opening, submitting

CLOSE = opening("")
_QUICK_BIDS = 4


def panel(stage: Child, prompt: Child, *actions: Child) -> Element:
    """Something to look at, a question, and the buttons that answer it, always in one place."""
    return el(
        "div.bl-panel",
        el("div.bl-stage", stage),
        el("p.bl-prompt", prompt, aria_live="polite"),
        el("div.bl-actions", *actions),
    )


def dialog(
    table: AnyTable, title: str, body: Child, *actions: Child, closable: bool = True
) -> Element:
    close = closable and button("✕", CLOSE, aria_label=table.say("table.close"), data_close=True)
    due = closable and table.is_called and el("b.bl-due", table.say("table.your_move"))
    return el(
        "div.bl-dialog",
        el("header", el("h3", title), due, close),
        el("div.bl-dialog-body", body),
        el("div.bl-actions", *actions),
        role="dialog",
        aria_label=title,
        key=table.dialog or "decision",
    )


def waiting(table: AnyTable, player: str) -> str:
    if table.is_past:
        return table.say("table.looking_back", turn=table.game.turn, player=player)
    if not table.shared.paused:
        return table.say("table.bot_plays", player=player)
    return table.say("table.bot_paused" if table.in_charge else "table.paused", player=player)


def plain_middle(table: AnyTable, looks: Looks) -> Element:
    """The last dice, and a button for each legal move."""
    decision = table.game.journal.open_decision()
    if not table.is_asked:
        return panel(last_dice(table), waiting(table, decision.player), row())
    answers: Child = (
        button(looks.label(table, move), moving(move, decision.seat), primary=not number)
        for number, move in enumerate(table.game.options)
    )
    prompt = table.say("table.your_turn", player=decision.player)
    answers = dice_form(table) if decision.kind == DICE else answers
    return panel(last_dice(table), prompt, row(answers))


def last_dice(table: AnyTable) -> Element | None:
    for number, event in table.latest():
        if event.dice and event.player is not None:
            return el("div.bl-throw", pieces.badge(event.player), pieces.dice(event.dice, number))
    return None


def dice_form(table: AnyTable) -> Element:
    """Fields for what real dice showed. `typed_dice` reads them."""
    fields = (
        markup.number_field(
            f"die{die}",
            table.values.get(f"die{die}"),
            placeholder=f"1–{count}",
            aria_label=table.say("table.die", number=die + 1),
            data_next=not die,
        )
        for die, count in enumerate(_sides(table))
    )
    return el(
        "form.bl-row.bl-dice-form",
        fields,
        button(table.say("table.rolled"), None, primary=True),
        send=submitting("dice"),
        key=table.question,
    )


def typed_dice(table: AnyTable) -> Move:
    faces = []
    for die, sides in enumerate(_sides(table)):
        typed = str(table.values.get(f"die{die}", "")).strip()
        if typed not in map(str, range(1, sides + 1)):
            key = "table.no_such_face" if typed else "table.no_face"
            raise BadInput(Phrase(key, number=die + 1, sides=sides, got=typed))
        faces.append(int(typed))
    return Rolled(tuple(faces))


def _sides(table: AnyTable) -> tuple[int, ...]:
    decision = table.game.journal.open_decision()
    return tuple(decision.about[0] if decision.kind == DICE else table.game.rules.dice)


def bidding(table: AnyTable) -> list[Element]:
    """How an auction stands, and its controls. `typed_bid` reads the field."""
    game, say = table.game, table.say
    decision = game.decision
    assert decision is not None
    if decision.other is None:
        standing = say("table.no_bid", player=decision.player, least=table.money(decision.amount))
    else:
        leader, bid = table.name(decision.other), table.money(decision.amount - 1)
        standing = say("table.leading_bid", player=decision.player, leader=leader, bid=bid)
    told = el("p.bl-standing", standing, aria_live="polite")
    if not table.is_asked:
        return [told]
    bids = [move for move in game.options if isinstance(move, Bid)]
    # The least bid needs no button: it is what the empty field sends.
    jumps = bids[1 : 1 + _QUICK_BIDS]
    quick = (button(table.money(bid.amount), moving(bid, decision.seat)) for bid in jumps)
    field = markup.number_field(
        "bid",
        table.values.get("bid"),
        placeholder=say.number(decision.amount),
        aria_label=say("table.your_bid"),
        data_next=True,
    )
    own = el(
        "form.bl-row",
        bool(bids) and [field, button(say("table.bid"), None, primary=True)],
        button(say("table.pass"), moving(Pass(), decision.seat)),
        send=submitting("bid"),
        key=table.question,
    )
    return [told, row(quick), own]


def typed_bid(table: AnyTable) -> Move:
    decision = table.game.decision
    return Bid(table.whole_number("bid", decision.amount if decision else 0))


FORMS = {"dice": typed_dice, "bid": typed_bid}


def ending(table: AnyTable, looks: Looks) -> Element:
    game, say, referee = table.game, table.say, table.game.journal.referee
    winners, score = referee.state.winners, looks.final_score or looks.score
    ranked = sorted(range(len(game.players)), key=game.view.wealth, reverse=True)
    ranked.sort(key=lambda seat: seat not in winners)
    verdict = {0: "event.game_over", 1: "wins"}.get(len(winners), "tie")
    stage = el(
        "div.bl-ending",
        el("div.bl-winners", (looks.trophy(table, seat) for seat in winners)),
        el("h3", say(f"table.{verdict}", names=game.winners)),
        markup.facts(
            (game.players[seat], shown) for seat in ranked if (shown := score(table, seat))
        ),
    )
    again = table.in_charge and [
        button(say("table.new_game"), {"type": "set_up"}, primary=True),
        button(say("table.step_through"), {"type": "look_back", "value": "1"}),
    ]
    return panel(stage, looks.why_ended(table), row(again))
