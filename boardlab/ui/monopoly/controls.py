"""The middle of the board: what each decision looks like, with a button for each legal answer."""

from collections.abc import Iterator

from boardlab.engine.live import DICE
from boardlab.engine.steps import Decision, EndTurn, Move, Pass, Roll
from boardlab.monopoly import legal, moves
from boardlab.ui import markup
from boardlab.ui.markup import Child, Element, button, el, moving, row
from boardlab.ui.monopoly import deal, estate, log, papers
from boardlab.ui.monopoly.common import AtTable, text
from boardlab.ui.table import panels, pieces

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
_DIALOGS = {
    "square": estate.square_dialog,
    "estate": estate.estate_dialog,
    "deal": deal.deal_dialog,
}


def middle(sitting: AtTable) -> Element:
    if sitting.dialog:
        return _DIALOGS[sitting.dialog](sitting)
    decision = sitting.game.decision
    assert decision is not None
    if sitting.bot_is_waiting:
        waiting = [panels.waiting(sitting, decision.player), _clock(sitting)]
        return panels.panel(_stage(sitting, decision), waiting, row(), _business(sitting, decision))
    match decision.kind:
        case "bid" | "bid_building":
            return _auction(sitting, decision)
        case "debt":
            return estate.debt_dialog(sitting, decision, _business(sitting, decision, listed=True))
        case "deal":
            return deal.offer_dialog(sitting, decision)
    return panels.panel(
        _stage(sitting, decision),
        _prompt(sitting, decision),
        row(_answers(sitting, decision)),
        _business(sitting, decision),
    )


def form_move(sitting: AtTable, form: str) -> tuple[Move, int]:
    decision = sitting.game._open_decision()
    if form == "deal":
        return deal.drafted(sitting), estate.acting_seat(sitting)
    if form == "bid":
        return panels.typed_bid(sitting), decision.seat
    return panels.typed_dice(sitting, len(sitting.game.rules.dice)), decision.seat


def badges(sitting: AtTable, seat: int) -> Iterator[Element]:
    state = sitting.game.view.state
    if state.tokens[seat].jail:
        yield pieces.sign("jail", text(sitting, "in_jail"))
    for _ in state.jail_cards[seat][:2]:
        yield pieces.sign("key", text(sitting, "jail_card"))


def _stage(sitting: AtTable, decision: Decision) -> Child:
    card = papers.drawn_card(sitting)
    if decision.kind in ("buy", "lift") and decision.square is not None:
        return [card or panels.last_dice(sitting), papers.deed(sitting, decision.square)]
    if decision.kind in ("want", "place"):
        return estate.stock(sitting)
    news = el("div.bl-news", (el("p", line) for line in log.news(sitting)))
    return el("div.bl-scene", el("div", panels.last_dice(sitting), card), not card and news)


def _prompt(sitting: AtTable, decision: Decision) -> Child:
    game, kind = sitting.game, decision.kind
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
        sitting,
        f"prompt.{kind}",
        player=decision.player,
        other=sitting.name(decision.other),
        square=sitting.square_name(decision.square),
        amount=sitting.money(decision.amount),
        attempt=token.jail,
        attempts=game.rules.jail_turns,
    )
    return [prompt, _clock(sitting)]


def _clock(sitting: AtTable) -> Child:
    """What is left of a timed game."""
    game = sitting.game
    if (left := game.seconds_left) is not None:
        return [" ", el("span.bl-tag", data_seconds=round(left), role="timer", aria_live="off")]
    if game.rules.rounds:
        rounds = text(sitting, "round_of", round=game.view.state.round, rounds=game.rules.rounds)
        return [" ", el("span.bl-tag", rounds)]
    return None


def _answers(sitting: AtTable, decision: Decision) -> Iterator[Element]:
    game = sitting.game
    if decision.kind == DICE:
        yield panels.dice_form(sitting, decision.about[0])
        return
    answers = [move for move in game.options if type(move) in legal.ANSWERS[decision.kind]]
    for number, move in enumerate(answers):
        if isinstance(move, Roll) and game.real_dice:
            yield panels.dice_form(sitting, game.rules.dice)
        else:
            primary = not number and not isinstance(move, Pass)
            yield button(_label(sitting, decision, move), moving(move, decision.seat), primary)


def _label(sitting: AtTable, decision: Decision, move: Move) -> str:
    if isinstance(move, moves.Want):
        return str(move.count) if move.count else text(sitting, "do.want_none")
    if isinstance(move, moves.Build):
        return sitting.square_name(move.square)
    key = _LABELS.get(type(move), f"pass_{decision.kind}")
    if key == "pass_buy" and sitting.game.rules.auctions:
        key = "auction"
    return text(sitting, f"do.{key}", amount=sitting.money(decision.amount))


def _business(sitting: AtTable, decision: Decision, listed: bool = False) -> Element:
    """What the people at the table may do besides answering, the one who is asked first."""
    game, buttons = sitting.game, []
    people = sorted(sitting.humans, key=lambda seat: seat != decision.seat)
    if decision.kind == DICE or not people:
        return row()
    owners = [seat for seat in people if game.view.deeds[seat]]
    if owners and not listed and legal.leaves_room(decision, moves.Mortgage):
        opening = markup.opening("estate", seat=owners[0], stays=True)
        buttons.append(button(text(sitting, "do.estate"), opening))
    tradable = any(game.view.deeds) or any(game.view.state.jail_cards)
    if tradable and legal.leaves_room(decision, moves.Offer):
        buttons.append(button(text(sitting, "do.deal"), markup.opening("deal", seat=people[0])))
    for claim in game.view.state.claims:
        move = moves.ClaimRent(claim.square)
        if decision.kind != "claim" and game.view.allows(decision, move, claim.owner):
            label = text(sitting, "do.claim_for", player=sitting.name(claim.owner))
            buttons.append(button(label, moving(move, claim.owner)))
    return row(buttons)


def _auction(sitting: AtTable, decision: Decision) -> Element:
    view = sitting.game.view
    bids = panels.bidding(sitting)
    if decision.square is None:
        title, lot = text(sitting, f"auction_{decision.about}"), None
        means = text(sitting, "bid_from_cash")
    else:
        title = sitting.say("table.auction", lot=sitting.square_name(decision.square))
        lot = papers.deed(sitting, decision.square)
        price = sitting.money(view.board.squares[decision.square].price)
        means = sitting.say(
            "table.bid_up_to", price=price, most=sitting.money(view.raisable(decision.seat))
        )
    raising = decision.square is None and _business(sitting, decision)
    body = el("div.bl-beside", lot, markup.note(means))
    return panels.dialog(sitting, title, body, bids, raising, closable=False)
