"""First Flat on paper: the board, its tables, cards, and each player's slips."""

from collections.abc import Iterator

from boardlab._base.text import Language, Phrase
from boardlab.firstflat.board import Board, Square
from boardlab.firstflat.names import BOTH_VIPS, CARDS, LUCK, PERKS, TICKETS
from boardlab.firstflat.rules import Rules
from boardlab.ui.markup import Element, el
from boardlab.ui.printables import layout
from boardlab.ui.printables.layout import Spot, fitted, table

_TINTS = {
    "#fde3a7": ("work", "work_or_health", "career"),
    "#c9ecd0": ("health", "start"),
    "#cfe3fa": ("study",),
    "#e6d7f5": ("station", "airport", "train", "plane"),
    "#fbd3d0": ("luck", "lottery"),
    "#d0efef": ("bank", "interest", "housing_interest"),
}
_TINT = {kind: colour for colour, kinds in _TINTS.items() for kind in kinds}
#: One sheet of small cards, by kind.
_SUPPLY = dict(zip(CARDS, (18, 12, 12, 6, 6), strict=True))


def pages(board: Board, rules: Rules, say: Language, large: bool) -> Iterator[Element]:
    printer = _Printer(board, rules, say)
    title = say("printables.firstflat.title", board=board.name)
    places = layout.ring(len(board.squares))
    squares = [printer.square(square, places[square.number - 1]) for square in board.squares]
    centre = [fitted("title", say.show(board.name), 56, 24, 10), printer.legend()]
    yield from layout.board_pages(title, squares, centre, printer.summary(), say, large)
    yield layout.page(printer.text("chance"), printer.luck(), printer.lottery())
    yield layout.page(
        printer.text("tables"), printer.careers(), printer.prices(), printer.squares()
    )
    cards = [printer.card(card) for card, count in _SUPPLY.items() for _ in range(count)]
    yield from layout.card_pages(printer.text("cards"), "small", cards, len(cards))
    tokens = el("div.pieces", [el("div.token", str(seat)) for seat in range(1, 7)])
    yield layout.page(
        printer.text("holdings"), el("div.holdings", [printer.holdings()] * 4), tokens
    )
    columns = [say(f"printables.ledger.{name}") for name in ("change", "cash")]
    columns += [say.show(board.label(account)) for account in ("notes", "housing")]
    yield layout.ledger(say, columns, ["", printer.money(rules.start_cash), "", ""], 4)


class _Printer:
    def __init__(self, board: Board, rules: Rules, say: Language) -> None:
        self.board, self.rules, self.say = board, rules, say

    def text(self, key: str, /, **values: object) -> str:
        return self.say(f"printables.firstflat.{key}", **values)

    def money(self, amount: int) -> str:
        return self.say.show(self.board.money(amount))

    def dice(self, *sides: int) -> str:
        return layout.dice_text(sides, self.say)

    def square(self, square: Square, place: Spot) -> Element:
        width, height = place.width - 1.5, place.height - 1
        scale = min(place.width, place.height) / 26
        marks = [f"→\u00a0{to}" for to in square.arrows]
        marks += [f"★\u00a0{to}" for to in square.minister_arrows]
        return el(
            "div.face",
            el(
                "div.band",
                el("span", f"{square.number}{'*' * bool(square.reconstructed)}"),
                style=f"background:{_TINT.get(square.kind, '#eee')};font-size:{3.8 * scale:.2f}mm",
            ),
            fitted("name", self.say.show(square.label), width, 0.45 * height, 4 * scale),
            fitted("note", "\u2003".join(marks), width, 0.22 * height, 4.2 * scale),
        )

    def legend(self) -> Element:
        squares = self.board.squares
        lines = {
            "arrow": any(square.arrows for square in squares),
            "star": any(square.minister_arrows for square in squares),
            "guess": any(square.reconstructed for square in squares),
        }
        top = self.board.careers[-1].name
        said = [self.text(f"legend.{key}", top=top) for key, holds in lines.items() if holds]
        width, height = (100, 18) if len(squares) > 16 else (56, 10)
        return el("div", [fitted("legend", line, width, height, 3.6) for line in said])

    def summary(self) -> Element:
        rules = self.rules
        lines = [
            self.text("rule.aim", cash=self.money(rules.start_cash)),
            self.text("rule.move", dice=self.dice(*rules.dice)),
            self.text(
                "rule.tickets", dice=self.dice(*rules.plane_dice), most=rules.tickets_per_move
            ),
            self.text("rule.salary"),
        ]
        if rules.start_work or rules.start_study:
            lines.append(self.text("rule.head", work=rules.start_work, study=rules.start_study))
        lines += [
            self.text(
                "rule.loan",
                amount=self.money(loan.amount),
                instalment=self.money(loan.instalment),
                payoff=self.money(loan.payoff),
            )
            for loan in self.board.loans
        ]
        return el("ul.rules", [el("li", line) for line in lines])

    def luck(self) -> Element:
        """With room for a tally, and without the chances: finding them is the lesson."""
        dice, board = self.rules.luck_dice, self.board
        totals = range(len(dice), sum(dice) + 1)
        rows = [(total, board.luck_label(board.luck_result(total)), "") for total in totals]
        heading = [self.text(f"column.{name}") for name in ("sum", "effect", "tally")]
        title = el("h3", self.text("luck", dice=self.dice(*dice)))
        note = el("p", self.text("luck_note"))
        return el("div.roomy", title, table(self.say, heading, rows), note)

    def lottery(self) -> Element:
        lottery = self.rules.lottery
        rows = [(n, self.money(lottery.prize(n)), "") for n in range((lottery.cap or 0) + 1)]
        heading = [self.text(f"column.{name}") for name in ("hits", "prize", "tally")]
        how = self.text(
            "lottery_how",
            dice=self.dice(lottery.sides),
            face=lottery.face,
            cap=lottery.cap,
            stake=self.money(lottery.stake),
            jackpot_stake=self.money(lottery.jackpot_stake),
            hits=lottery.jackpot_hits,
            pot=self.money(self.rules.start_jackpot),
        )
        title = el("h3", self.text("lottery"))
        return el("div.roomy", title, el("p", how), table(self.say, heading, rows))

    def careers(self) -> Element:
        board, factor = self.board, self.rules.salary_factor
        heading = [self.text("column.career")] + [
            self.text(f"column.{'both' if c.health else 'work'}", work=c.work, health=c.health)
            for c in board.columns
        ]
        rows = [
            [career.name, *(self.money(factor * salary) for salary in career.salaries)]
            for career in board.careers
        ]
        return el("div", el("h3", self.text("salaries")), table(self.say, heading, rows))

    def prices(self) -> Element:
        board, prices = self.board, self.board.prices

        def where(what: str) -> list[int]:
            return [s.number for s in board.squares if what in board.goods(s.number)]

        priced = [(item.id, self.money(item.price)) for item in board.items]
        priced += [(w, self.money(getattr(prices, w))) for w in ("study", *PERKS, BOTH_VIPS)]
        for ticket in TICKETS:
            full, cut = (self.money(board.ticket_price(ticket, vip)) for vip in (False, True))
            priced.append((ticket, self.text("with_vip", full=full, cut=cut)))
        rows = [(board.label(what), price, where(what)) for what, price in priced if where(what)]
        heading = [self.text(f"column.{name}") for name in ("what", "price", "where")]
        half = (len(rows) + 1) // 2
        halves = [table(self.say, heading, part) for part in (rows[:half], rows[half:])]
        return el("div", el("h3", self.text("prices")), el("div.halves", halves))

    def squares(self) -> Element:
        board, rules = self.board, self.rules
        gifts = [
            board.label(LUCK)
            if gift.what == LUCK
            else Phrase("printables.firstflat.some", count=gift.count, what=board.label(gift.what))
            for gift in board.gifts
        ]
        values = {
            "gifts": gifts or "–",
            "promotions": [
                self.text("promotion", levels=step.levels, study=step.study)
                for step in board.promotions
            ],
            "percent": rules.interest_percent,
            "divisor": board.prices.auction_divisor,
            "most": rules.tickets_per_visit,
        }
        numbers: dict[str, list[int]] = {}
        for square in board.squares:
            does = self.text(f"does.{square.kind}", **values)
            if square.needs:
                does += " " + self.text("needs", item=board.label(square.needs))
            numbers.setdefault(does, []).append(square.number)
        heading = [self.text("column.where"), self.text("column.effect")]
        rows = [(where, does) for does, where in numbers.items()]
        return el("div", el("h3", self.text("squares")), table(self.say, heading, rows))

    def card(self, kind: str) -> Element:
        name = fitted("name", self.say.show(self.board.label(kind)), 28, 20, 4.2)
        return el("div.card", name, style=f"background:{_TINT[kind]}")

    def holdings(self) -> Element:
        board, say = self.board, self.say
        things = [board.label(what) for what in (*board.list_prices, *PERKS)]
        lists: list[list[object]] = [[*things], [career.name for career in board.careers]]
        boxes = [el("ul", [el("li", say.show(name)) for name in names]) for names in lists]
        return el("div", el("p", say("printables.ledger.name")), el("div.halves", boxes))
