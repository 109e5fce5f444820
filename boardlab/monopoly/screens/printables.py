"""Monopoly on paper: the board, both decks, the deeds, buildings and account slips."""

from collections.abc import Iterator

from boardlab._base.text import Language
from boardlab.monopoly.board import HOTEL, Board, Card, Square
from boardlab.monopoly.rules import Rules
from boardlab.monopoly.wording import card_instruction, deck_name
from boardlab.ui.markup import Element, el
from boardlab.ui.printables import layout
from boardlab.ui.printables.layout import Spot, fitted

_TINTS = {"start": "#dff3e4", "chance": "#ffe9cc", "chest": "#dcecfa"}
_MARKS = {"start": "←", "chance": "?", "chest": "!", "parking": "P", "jail": "#", "go_to_jail": "#"}


def pages(board: Board, rules: Rules, say: Language, large: bool) -> Iterator[Element]:
    printer = _Printer(board, rules, say)
    title = say("printables.monopoly.title", board=board.name)
    places = layout.ring(len(board.squares))
    squares = [printer.square(number, places[number]) for number in range(len(board.squares))]
    piles = [
        el("div.pile", fitted("name", say.show(deck_name(board, deck)), 28, 20, 5))
        for deck, cards in board.decks.items()
        if cards and len(squares) > 8
    ]
    centre = [fitted("title", title, 56, 24, 10), el("div.piles", piles)]
    yield from layout.board_pages(title, squares, centre, printer.summary(), say, large)
    for deck, cards in board.decks.items():
        drawn = [printer.card(deck, card) for card in cards]
        yield from layout.card_pages(say.show(deck_name(board, deck)), "deck", drawn, 18)
    deeds = [printer.deed(number) for number in board.deeds]
    yield from layout.card_pages(printer.text("deeds"), "deeds", deeds, 16)
    pieces = [el("div.token", str(seat)) for seat in range(1, 11)]
    pieces += [el("div.house")] * board.houses + [el("div.hotel", "H")] * board.hotels
    yield layout.page(printer.text("pieces"), el("div.pieces", pieces))
    columns = [say(f"printables.ledger.{name}") for name in ("change", "cash")]
    yield layout.ledger(say, columns, ["", printer.money(printer.amount("starting_cash"))], 6)


class _Printer:
    def __init__(self, board: Board, rules: Rules, say: Language) -> None:
        self.board, self.rules, self.say = board, rules, say
        self.colours = {group.id: group.colour for group in board.groups}
        self.group_names = {group.id: say.show(group.name) for group in board.groups}

    def text(self, key: str, /, **values: object) -> str:
        return self.say(f"printables.monopoly.{key}", **values)

    def money(self, amount: int) -> str:
        return self.say.money(amount, self.board.currency)

    def amount(self, name: str) -> int:
        """The rules' amount, or else the board's."""
        chosen: int | None = getattr(self.rules, name)
        return int(getattr(self.board, name)) if chosen is None else chosen

    def square(self, number: int, place: Spot) -> Element:
        square = self.board.squares[number]
        width, height = place.width - 1.2, place.height - 1
        scale = min(place.width, place.height) / 15.5
        note = {"start": "+" + self.money(self.amount("salary"))}.get(square.kind, "")
        if square.price or square.amount:
            note = self.money(square.price or -square.amount)
        colour = self.colours.get(square.group) or _TINTS.get(square.kind, "#eee")
        return el(
            "div.face",
            el(
                "div.band",
                el("span", str(number)),
                style=f"background:{colour};font-size:{2.2 * scale:.2f}mm",
            ),
            fitted("name", self.say.show(square.name), width, 0.45 * height, 2.7 * scale),
            fitted("note", note, width, 0.2 * height, 2.3 * scale)
            if note
            else fitted("mark", _MARKS.get(square.kind, ""), width, 0.3 * height, 6 * scale),
        )

    def summary(self) -> Element:
        rules, jail = self.rules, self.board.jail is not None
        doubles = len(rules.dice) > 1
        again = doubles and rules.extra_roll_on_double
        lines = {
            "move": True,
            "double": again,
            "doubles_limit": again and jail and rules.doubles_limit,
            "buy": rules.auctions,
            "buy_no_auction": not rules.auctions,
            "build": self.board.colour_groups,
            "jail": jail,
            "double_frees": jail and again and not rules.roll_again_after_jail,
            "fine_ends_turn": jail and rules.fine_ends_turn,
            "cards": not rules.cards_with_replacement,
            "cards_shuffled": rules.cards_with_replacement,
            "double_salary": rules.double_salary_on_start,
            "pot": rules.free_parking_pot,
        }
        values = {
            "dice": layout.dice_text(rules.dice, self.say),
            "start": self.board.squares[0].name,
            "limit": rules.doubles_limit,
            "turns": rules.jail_turns,
            "houses": rules.houses_for_hotel,
        } | {name: self.money(self.amount(name)) for name in ("salary", "fine", "starting_cash")}
        said = [self.text(f"rule.{key}", **values) for key, holds in lines.items() if holds]
        return el("ul.rules", [el("li", line) for line in said])

    def card(self, deck: str, card: Card) -> Element:
        say = self.say
        name = fitted("name", say.show(deck_name(self.board, deck)), 56, 5, 3.4)
        return el(
            "div.card",
            el("div.head", name, style=f"background:{_TINTS[deck]}"),
            fitted("story", say.show(card.text), 56, 12, 3.2),
            fitted("name", say.show(card_instruction(self.board, card)), 56, 17, 3.4),
        )

    def deed(self, number: int) -> Element:
        square = self.board.squares[number]
        rows = [("price", square.price, 0), *self._rents(number, square)]
        if square.kind == "lot":
            rows.append(("house", square.house, 0))
        rows += [("mortgage", square.loan, 0), ("lift", square.loan + square.interest, 0)]
        lines = [(self.text(f"deed.{key}", count=n), self.money(sum_)) for key, sum_, n in rows]
        widest = max(len(label) + len(amount) for label, amount in lines)
        size = min(2.9, 72 / widest, 33 / len(lines))
        # The group's name is for a printer that has no colours.
        group = self.group_names.get(square.group, "")
        return el(
            "div.card",
            el(
                "div.band",
                el("span", f"{number} {group[:24]}"),
                style=f"background:{self.colours.get(square.group, '#eee')}",
            ),
            fitted("name", self.say.show(square.name), 42, 9, 3.8),
            el(
                "dl",
                [(el("dt", label), el("dd", amount)) for label, amount in lines],
                style=f"font-size:{size:.2f}mm",
            ),
        )

    def _rents(self, number: int, square: Square) -> list[tuple[str, int, int]]:
        if square.kind != "lot":
            owned = square.rent[: len(self.board.siblings[number])]
            return [(square.kind, rent, count) for count, rent in enumerate(owned, 1)]
        houses = range(1, self.rules.houses_for_hotel + 1)
        return [
            ("rent", square.rent[0], 0),
            ("group", 2 * square.rent[0], 0),
            *(("houses" if n > 1 else "one_house", square.rent[n], n) for n in houses),
            ("hotel", square.rent[HOTEL], 0),
        ]
