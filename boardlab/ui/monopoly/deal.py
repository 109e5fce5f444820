"""The dialogs in which a deal is put together, and answered."""

from boardlab._base.errors import BoardlabError
from boardlab.engine.steps import Decision, Pass
from boardlab.monopoly.moves import Accept, Bundle, Offer
from boardlab.ui import markup
from boardlab.ui.markup import Child, Element, button, el, moving, row
from boardlab.ui.monopoly import papers
from boardlab.ui.monopoly.common import AtTable, text
from boardlab.ui.monopoly.estate import acting_seat, in_sets, who_acts
from boardlab.ui.table import panels


def drafted(sitting: AtTable) -> Offer:
    """The offer that the open form describes."""
    seat, partner = acting_seat(sitting), _partner(sitting)
    return Offer(partner, _bundle(sitting, seat), _bundle(sitting, partner))


def deal_dialog(sitting: AtTable) -> Element:
    game, seat, partner = sitting.game, acting_seat(sitting), _partner(sitting)
    assert game.decision is not None
    try:
        game.view.check(game.decision, seat, drafted(sitting))
        obstacle = ""
    except BoardlabError as error:
        obstacle = sitting.say.show(error.message)
    others = {other: sitting.name(other) for other in game.view.seats_from(seat)[1:]}
    body = [
        row(
            who_acts(sitting),
            markup.labelled(text(sitting, "deal.with"), markup.select("with", partner, others)),
        ),
        el("div.bl-deal", _side(sitting, seat, partner), _side(sitting, partner, seat)),
    ]
    send = button(
        text(sitting, "do.offer"), markup.submitting("deal"), primary=True, disabled=bool(obstacle)
    )
    return panels.dialog(sitting, text(sitting, "deal.title"), body, markup.note(obstacle), send)


def offer_dialog(sitting: AtTable, decision: Decision) -> Element:
    offer, seat, proposer = decision.about, decision.seat, sitting.name(decision.other)
    sides = el(
        "div.bl-deal",
        _listed(sitting, text(sitting, "deal.gets", player=decision.player), offer.give),
        _listed(sitting, text(sitting, "deal.gives", player=decision.player), offer.take),
    )
    answers = row(
        button(text(sitting, "do.accept"), moving(Accept(), seat)),
        button(text(sitting, "do.refuse"), moving(Pass(), seat), data_first=True),
    )
    title = text(sitting, "deal.offered", player=decision.player, other=proposer)
    return panels.dialog(sitting, title, sides, answers, closable=False)


def _partner(sitting: AtTable) -> int:
    view = sitting.game.view
    others = view.seats_from(acting_seat(sitting))[1:]
    parties = (view.debt.debtor, view.debt.creditor) if view.debt else ()
    wishes = (int(sitting.values.get("with", -1)), *parties)
    return next((seat for seat in wishes if seat is not None and seat in others), others[0])


def _bundle(sitting: AtTable, giver: int) -> Bundle:
    ticked = (deed for deed in sitting.game.view.deeds[giver] if sitting.values.get(f"deed{deed}"))
    return Bundle(
        tuple(ticked),
        sitting.whole_number(f"cash{giver}"),
        sum(bool(sitting.values.get(name)) for name in _card_fields(sitting, giver)),
        sitting.whole_number(f"debt{giver}"),
    )


def _card_fields(sitting: AtTable, giver: int) -> list[str]:
    return [f"card{giver}.{card}" for card in range(len(sitting.game.view.state.jail_cards[giver]))]


def _side(sitting: AtTable, giver: int, taker: int) -> Element:
    view, values = sitting.game.view, sitting.values

    def amount(field: str) -> Element:
        name = f"{field}{giver}"
        box = markup.number_field(name, values.get(name), placeholder="0")
        return markup.labelled(text(sitting, f"deal.{field}"), box)

    is_creditor = view.debt is not None and (view.debt.creditor, view.debt.debtor) == (giver, taker)
    return el(
        "div",
        el("b", text(sitting, "deal.gives", player=sitting.name(giver))),
        amount("cash"),
        is_creditor and amount("debt"),
        (
            markup.checkbox(
                f"deed{deed}", values.get(f"deed{deed}"), papers.deed_label(sitting, deed)
            )
            for deed in in_sets(sitting, giver)
            if not view.any_built(deed)
        ),
        (
            markup.checkbox(name, values.get(name), text(sitting, "jail_card"))
            for name in _card_fields(sitting, giver)
        ),
    )


def _listed(sitting: AtTable, title: str, bundle: Bundle) -> Element:
    lines: list[Child] = [papers.deed_label(sitting, deed) for deed in bundle.deeds]
    lines += [text(sitting, "jail_card")] * bundle.jail_cards
    if bundle.cash:
        lines.append(sitting.money(bundle.cash))
    if bundle.debt:
        lines.append(f"{text(sitting, 'deal.debt')}: {sitting.money(bundle.debt)}")
    price = sum(sitting.game.board.squares[deed].price for deed in bundle.deeds)
    return el(
        "div",
        el("b", title),
        (el("div.bl-check", line) for line in lines),
        bool(price) and markup.note(text(sitting, "deal.list_price", amount=sitting.money(price))),
    )
