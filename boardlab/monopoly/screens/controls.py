"""The middle of the board: what each decision looks like, with a button for each legal answer."""

from collections.abc import Iterator
from functools import cache

from boardlab._base.text import Language
from boardlab.engine.steps import Decision, EndTurn, Move, Pass, Roll
from boardlab.engine.tables.live import DICE
from boardlab.monopoly import legal, moves
from boardlab.monopoly.screens import deal, estate, log, papers
from boardlab.monopoly.screens.common import AtTable, text
from boardlab.ui import markup
from boardlab.ui.behaviours import clock
from boardlab.ui.markup import Child, Element, button, el, row
from boardlab.ui.table import panels, pieces
from boardlab.ui.table.messages import moving, opening

_LABELS: dict[type[Move], str] = {
    Roll: "roll",
    EndTurn: "end_turn",
    moves.Buy: "buy",
    moves.PayFine: "pay_fine",
    moves.UseCard: "use_card",
    moves.Lift: "lift_now",
    moves.ClaimRent: "claim",
    moves.Pay: "pay",
    moves.Draw: "draw",
}


def middle(table: AtTable) -> Element:
    decision = table.game.decision
    assert decision is not None
    if decision.kind in ("bid", "bid_building"):
        return _auction(table, decision)
    if not table.is_asked:
        is_dealing = decision.kind == "deal" and not (table.is_past or table.shared.paused)
        why = (
            deal.awaited(table, decision) if is_dealing else panels.waiting(table, decision.player)
        )
        waiting = [why, _clock(table)]
        business = _business(table, decision), deal.withdrawal(table, decision)
        return panels.panel(_stage(table, decision), waiting, row(), business)
    match decision.kind:
        case "debt":
            return estate.debt_dialog(table, decision, _business(table, decision, listed=True))
        case "deal":
            return deal.offer_dialog(table, decision)
    return panels.panel(
        _stage(table, decision),
        _prompt(table, decision),
        row(_answers(table, decision)),
        _business(table, decision),
    )


def badges(table: AtTable, seat: int) -> Iterator[Element]:
    state = table.game.view.state
    if state.tokens[seat].jail:
        yield pieces.sign("jail", text(table, "in_jail"))
    for _ in state.jail_cards[seat][:2]:
        yield pieces.sign("key", text(table, "jail_card"))


def _stage(table: AtTable, decision: Decision) -> Child:
    """Another player's card gives way to a line of news once it is the viewer's turn."""
    card = table.once("card", lambda: papers.drawn_card(table))
    if card and table.is_asked and card.drawer != decision.seat:
        card = None
    return table.once(("stage", bool(card)), lambda: _scene(table, decision, card and card.paper))


def _scene(table: AtTable, decision: Decision, card: Element | None) -> Child:
    if decision.kind in ("buy", "lift") and decision.square is not None:
        return [card or panels.last_dice(table), papers.deed(table, decision.square)]
    if decision.kind in ("want", "place"):
        return estate.stock(table)
    news = el("div.bl-news", (el("p", line) for line in log.news(table)))
    dice = panels.last_dice(table) or el("p.bl-logo", text(table, "title"))
    return el("div.bl-scene", el("div", dice, card), not card and news)


def _prompt(table: AtTable, decision: Decision) -> Child:
    game, kind = table.game, decision.kind
    token = game.view.state.tokens[decision.seat]
    if kind == "roll" and token.doubles:
        kind = "roll_again"
    elif kind == DICE:
        kind = f"dice_{decision.about[1]}"
    elif kind in ("want", "place"):
        kind = f"{kind}_{decision.about}"
    elif kind == "buy" and game.view.state.cash[decision.seat] < decision.amount:
        kind = "buy_short"
    prompt = text(
        table,
        f"prompt.{kind}",
        player=decision.player,
        other=table.name(decision.other),
        square=table.square_name(decision.square),
        amount=table.money(decision.amount),
        attempt=token.jail,
        attempts=game.rules.jail_turns,
    )
    return [prompt, _clock(table)]


def _clock(table: AtTable) -> Child:
    """What is left of a timed game."""
    game = table.game
    if (left := game.seconds_left) is not None:
        return [" ", el("span.bl-tag", clock(left, not table.shared.paused), aria_live="off")]
    if game.rules.rounds:
        rounds = text(table, "round_of", round=game.view.state.round, rounds=game.rules.rounds)
        return [" ", el("span.bl-tag", rounds)]
    return None


def _answers(table: AtTable, decision: Decision) -> Iterator[Element]:
    game = table.game
    if decision.kind == DICE:
        yield panels.dice_form(table)
        return
    answers = [one for one in legal.answers(game.view, decision) if game.view.allows(decision, one)]
    for number, move in enumerate(answers):
        if isinstance(move, Roll) and game.real_dice:
            yield panels.dice_form(table)
        else:
            primary = table.shows_odds and not number and not isinstance(move, Pass)
            yield button(_label(table, decision, move), moving(move, decision.seat), primary)


def _label(table: AtTable, decision: Decision, move: Move) -> str:
    if isinstance(move, moves.Want):
        return str(move.count) if move.count else text(table, "do.want_none")
    if isinstance(move, moves.Build):
        return table.square_name(move.square)
    key = _LABELS.get(type(move), f"pass_{decision.kind}")
    if key == "pass_buy" and table.game.rules.auctions:
        key = "auction"
    return text(table, f"do.{key}", amount=table.money(decision.amount))


def _business(table: AtTable, decision: Decision, listed: bool = False) -> Element:
    """What the people at the table may do besides answering, the one who is asked first."""
    game, buttons = table.game, []
    people = sorted(table.own_seats, key=lambda seat: seat != decision.seat)
    if decision.kind == DICE or not people:
        return row()
    owners = [seat for seat in people if game.view.deeds[seat]]
    if owners and not listed and legal.leaves_room(decision, moves.Mortgage):
        buttons.append(_opener(table.viewer.lang, "estate", owners[0]))
    tradable = any(game.view.deeds) or any(game.view.state.jail_cards)
    if tradable and legal.leaves_room(decision, moves.Offer):
        buttons.append(_opener(table.viewer.lang, "deal", people[0]))
    for claim in game.view.state.claims:
        move = moves.ClaimRent(claim.square)
        if (
            decision.kind != "claim"
            and claim.owner in people
            and game.view.allows(decision, move, claim.owner)
        ):
            label = text(table, "do.claim_for", player=table.name(claim.owner))
            buttons.append(button(label, moving(move, claim.owner)))
    return row(buttons)


@cache
def _opener(lang: str, dialog: str, seat: int) -> Element:
    return button(Language(lang)(f"monopoly_table.do.{dialog}"), opening(dialog, seat=seat))


def _auction(table: AtTable, decision: Decision) -> Element:
    view = table.game.view
    bids = panels.bidding(table)
    if decision.square is None:
        title, lot = text(table, f"auction_{decision.about}"), None
        means = text(table, "bid_from_cash")
    else:
        title = table.say("table.auction", lot=table.square_name(decision.square))
        lot = papers.deed(table, decision.square)
        price = table.money(view.board.squares[decision.square].price)
        means = table.say(
            "table.bid_up_to", price=price, most=table.money(view.raisable(decision.seat))
        )
    raising = decision.square is None and _business(table, decision)
    body = el("div.bl-beside", lot, table.is_asked and markup.note(means))
    return panels.dialog(table, title, body, bids, raising, closable=False)
