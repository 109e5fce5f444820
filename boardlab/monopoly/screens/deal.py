"""The dialogs in which a deal is put together, and answered."""

from boardlab._base.errors import BoardlabError
from boardlab.engine.steps import Decision, Pass
from boardlab.monopoly.moves import Accept, Bundle, Offer, WithdrawOffer
from boardlab.monopoly.screens import log, papers
from boardlab.monopoly.screens.common import AtTable, text
from boardlab.monopoly.screens.estate import in_sets, who_acts
from boardlab.ui import markup
from boardlab.ui.markup import Child, Element, button, el, row
from boardlab.ui.table import panels
from boardlab.ui.table.messages import moving, submitting


def drafted(table: AtTable) -> Offer:
    """The offer that the open form describes."""
    seat, partner = table.seat, _partner(table)
    return Offer(partner, _bundle(table, seat), _bundle(table, partner))


def deal_dialog(table: AtTable) -> Element:
    game, seat, partner = table.game, table.seat, _partner(table)
    assert game.decision is not None
    try:
        game.view.check(game.decision, seat, drafted(table))
        obstacle = ""
    except BoardlabError as error:
        obstacle = table.say.show(error.message)
    if game.decision.kind == "deal":
        obstacle = awaited(table, game.decision)
    given, asked = _ticked(table, seat), _ticked(table, partner)
    others = {other: table.name(other) for other in game.view.seats_from(seat)[1:]}
    body = [
        row(
            who_acts(table),
            markup.labelled(text(table, "deal.with"), markup.select("with", partner, others)),
        ),
        el("div.bl-deal", _side(table, seat, partner), _side(table, partner, seat)),
    ]
    send = button(
        text(table, "do.offer"), submitting("deal"), primary=True, disabled=bool(obstacle)
    )
    unread = table.shared.fresh if table.read != table.shared.revision else ()
    refusals = (event for event in unread if event.kind == "refuse" and event.other == seat)
    answer = (el("p.bl-standing", log.describe(table, event), role="status") for event in refusals)
    return panels.dialog(
        table,
        text(table, "deal.title"),
        body,
        answer,
        markup.note(obstacle),
        _interest(table, seat, asked),
        _interest(table, partner, given),
        withdrawal(table, game.decision),
        send,
    )


def withdrawal(table: AtTable, decision: Decision) -> Child:
    """Returns the button by which a player takes back an offer that still waits for its answer."""
    if decision.kind != "deal" or decision.other is None or not table.may_move(decision.other):
        return None
    return button(text(table, "do.withdraw"), moving(WithdrawOffer(), decision.other))


def awaited(table: AtTable, decision: Decision) -> str:
    return text(table, "deal.awaited", player=decision.player, other=table.name(decision.other))


def offer_dialog(table: AtTable, decision: Decision) -> Element:
    offer, seat, proposer = decision.about, decision.seat, table.name(decision.other)
    sides = el(
        "div.bl-deal",
        _listed(table, text(table, "deal.gets", player=decision.player), offer.give),
        _listed(table, text(table, "deal.gives", player=decision.player), offer.take),
    )
    answers = row(
        button(text(table, "do.accept"), moving(Accept(), seat), does="wary"),
        button(text(table, "do.refuse"), moving(Pass(), seat), data_next=True),
    )
    title = text(table, "deal.offered", player=decision.player, other=proposer)
    return panels.dialog(
        table, title, sides, _interest(table, seat, offer.give.deeds), answers, closable=False
    )


def _partner(table: AtTable) -> int:
    view = table.game.view
    others = view.seats_from(table.seat)[1:]
    parties = (view.debt.debtor, view.debt.creditor) if view.debt else ()
    wishes = (*(seat for seat in others if str(seat) == table.values.get("with")), *parties)
    return next((seat for seat in wishes if seat is not None and seat in others), others[0])


def _bundle(table: AtTable, giver: int) -> Bundle:
    return Bundle(
        _ticked(table, giver),
        table.whole_number(f"cash{giver}"),
        sum(bool(table.values.get(name)) for name in _card_fields(table, giver)),
        table.whole_number(f"debt{giver}"),
    )


def _ticked(table: AtTable, giver: int) -> tuple[int, ...]:
    view = table.game.view
    free = (deed for deed in view.deeds[giver] if not view.any_built(deed))
    return tuple(deed for deed in free if table.values.get(f"deed{deed}"))


def _interest(table: AtTable, taker: int, deeds: tuple[int, ...]) -> Child:
    amount = table.game.view.interest_on(deeds)
    warning = text(table, "deal.interest", player=table.name(taker), amount=table.money(amount))
    return bool(amount) and el("p.bl-warning", warning)


def _card_fields(table: AtTable, giver: int) -> list[str]:
    return [f"card{giver}.{card}" for card in range(len(table.game.view.state.jail_cards[giver]))]


def _side(table: AtTable, giver: int, taker: int) -> Element:
    view, values = table.game.view, table.values

    def amount(field: str) -> Element:
        name = f"{field}{giver}"
        box = markup.number_field(name, values.get(name), placeholder="0")
        return markup.labelled(text(table, f"deal.{field}"), box)

    is_creditor = view.debt is not None and (view.debt.creditor, view.debt.debtor) == (giver, taker)
    return el(
        "div",
        el("b", text(table, "deal.gives", player=table.name(giver))),
        amount("cash"),
        is_creditor and amount("debt"),
        (
            markup.checkbox(
                f"deed{deed}", values.get(f"deed{deed}"), papers.deed_label(table, deed)
            )
            for deed in in_sets(table, giver)
            if not view.any_built(deed)
        ),
        (
            markup.checkbox(name, values.get(name), text(table, "jail_card"))
            for name in _card_fields(table, giver)
        ),
    )


def _listed(table: AtTable, title: str, bundle: Bundle) -> Element:
    lines: list[Child] = [papers.deed_label(table, deed) for deed in bundle.deeds]
    lines += [text(table, "jail_card")] * bundle.jail_cards
    if bundle.cash:
        lines.append(table.money(bundle.cash))
    if bundle.debt:
        lines.append(f"{text(table, 'deal.debt')}: {table.money(bundle.debt)}")
    price = sum(table.game.board.squares[deed].price for deed in bundle.deeds)
    return el(
        "div",
        el("b", title),
        (el("div.bl-check", line) for line in lines),
        bool(price) and markup.note(text(table, "deal.list_price", amount=table.money(price))),
    )
