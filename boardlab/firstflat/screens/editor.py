"""Editing a First Flat board: squares and arrows, the luck table, prices, careers and rules."""

from collections.abc import Iterator
from functools import lru_cache

from boardlab._base.text import Phrase
from boardlab.engine.chance import MAX_DICE
from boardlab.firstflat import names
from boardlab.firstflat.board import Board, Prices
from boardlab.firstflat.board.checks import MAX_ARROWS, MAX_ENTRIES
from boardlab.firstflat.odds.ring import Walker
from boardlab.firstflat.rules import Lottery, Rules
from boardlab.firstflat.screens import LOOKS
from boardlab.ui.editor.draft import BoardData, Step
from boardlab.ui.editor.forms import Form
from boardlab.ui.editor.workshop import Heat, Workshop, both_languages, unused
from boardlab.ui.markup import Child

_ARROWS = ("arrows", "minister_arrows")
_SELLERS = ("shop", "start")
_LOTTERY = ("sides", "factor", "cap", "stake", "jackpot_stake", "jackpot_hits")


class FirstFlatWorkshop(Workshop):
    LOOKS = LOOKS
    FIRST = names.START
    TABS = ("luck", "prices", "careers", "rules")
    HABITS = ("always", "never")
    PLAIN_KIND = "empty"
    LISTS = ("dice", "plane_dice", "luck_dice")

    def heat(self, board: Board, habit: str) -> Heat:
        return _heat(board, habit)

    def kind_name(self, kind: str) -> Phrase:
        return Phrase(f"firstflat.square.{kind}")

    def square(self, form: Form, index: int) -> Iterator[Child]:
        path, show = f"squares.{index}", form.say.show
        kind = form.value(f"{path}.kind")
        kinds = {kind: show(self.kind_name(kind)) for kind in names.SQUARE_KINDS[1:]}
        others = {
            square.number: f"{square.number}. {show(square.label)}"
            for square in form.board.squares
            if square.number != index + names.START
        }
        if index:
            yield form.choice(f"{path}.kind", kinds)
        yield form.text(f"{path}.name", default=show(self.kind_name(kind)))
        yield (form.several(f"{path}.{field}", others, MAX_ARROWS) for field in _ARROWS)
        if kind in _SELLERS:
            yield form.several(f"{path}.sells", _items(form), MAX_ENTRIES)
        if kind == "health":
            yield form.choice(f"{path}.needs", {"": "–", **_items(form)})

    def tab(self, form: Form, name: str) -> Child:
        tabs = {"luck": _luck, "prices": _prices, "careers": _careers, "rules": self._rules}
        return tabs[name](form)

    def changed(self, table: BoardData, path: list[str], step: Step) -> None:
        match path:
            case ["squares", index, "kind"]:
                square = table["squares"][int(index)]
                self.rename(square, step.table["squares"][int(index)]["kind"], step)
                _no_longer_a_guess(square, "kind")
                square.pop("needs", None)
                # What only this shop sold must stay on sale, or nobody could win.
                wares = square.pop("sells", [])
                sold = {item for other in table["squares"] for item in other.get("sells", ())}
                _sell_at_start(table, [item for item in wares if item not in sold])
            case ["squares", index, "arrows", _]:
                _no_longer_a_guess(table["squares"][int(index)], "arrows")
            case ["luck", index, "effect"]:
                line = table["luck"][int(index)]
                usual = {"cards": ["work"], "item": names.FLAT, "amount": 2}
                table["luck"][int(index)] = {
                    field: usual.get(field, line.get(field, ""))
                    for field in ("sum", "effect", *names.EFFECTS[line["effect"]])
                }

    def add(self, table: BoardData, key: str, step: Step) -> None:
        entries, board = table.setdefault(key, []), step.board
        if key == "luck":
            taken, least = {line.sum for line in board.luck}, len(board.rules.luck_dice)
            free = min(set(range(least, least + len(taken) + 1)) - taken)
            entries.append({"sum": free, "effect": "nothing"})
            return
        name = both_languages(Phrase(f"editor.new.{key}"))
        if key == "careers":
            entries.append({"name": name, "salaries": list(board.careers[-1].salaries)})
        else:
            price = min(board.list_prices.values())
            entries.append({"id": unused("item", entries), "name": name, "price": price})
            _sell_at_start(table, [entries[-1]["id"]])

    def remove(self, table: BoardData, key: str, at: int) -> None:
        item = table[key].pop(at).get("id")
        if key != "items":
            return
        for square in table["squares"]:
            square["sells"] = [other for other in square.get("sells", ()) if other != item]
            if square.get("needs") == item:
                del square["needs"]
        table["luck"] = [line for line in table.get("luck", ()) if line.get("item") != item]

    def follow(self, table: BoardData, moved: dict[int, int], gone: int | None) -> Phrase | None:
        dropped = 0
        for number, square in enumerate(table["squares"], names.START):
            square["number"] = number
            for field in _ARROWS:
                targets = list(map(int, square.get(field, ())))
                square[field] = [moved[target] for target in targets if target != gone]
                dropped += gone in targets
        sold = {item for square in table["squares"] for item in square.get("sells", ())}
        _sell_at_start(table, [item["id"] for item in table["items"] if item["id"] not in sold])
        return Phrase("editor.arrows_dropped", count=dropped) if dropped else None

    def _rules(self, form: Form) -> Iterator[Child]:
        usual, lottery = Rules(), Lottery()
        yield form.text("name")
        yield form.text("currency", most=8, default="Ft")
        for name in LOOKS.options(usual):
            path, label = f"rules.{name}", form.say(f"firstflat_table.option.{name}")
            if name in self.LISTS:
                yield form.dice(path, label, MAX_DICE)
            else:
                yield form.number(path, label, getattr(usual, name))
        yield form.heading("lottery")
        for name in _LOTTERY:
            label = form.words(f"lottery.{name}")
            yield form.number(f"rules.lottery.{name}", label, getattr(lottery, name))


@lru_cache(maxsize=32)
def _heat(board: Board, habit: str) -> Heat:
    walker = Walker(board, board.rules, habit, minister=False)
    return Heat(walker.chain().arrays.long_run(names.START).tolist(), [], walker.trap())


def _no_longer_a_guess(square: BoardData, part: str) -> None:
    square["reconstructed"] = [other for other in square.get("reconstructed", ()) if other != part]


def _sell_at_start(table: BoardData, items: list[str]) -> None:
    table["squares"][0].setdefault("sells", []).extend(items)


def _items(form: Form) -> dict[str, str]:
    items = enumerate(form.table["items"])
    return {item["id"]: form.value(f"items.{at}.name", item["id"]) for at, item in items}


def _luck(form: Form) -> Iterator[Child]:
    effects = {effect: form.words(f"luck.{effect}") for effect in names.EFFECTS}
    cards = {card: form.say(f"firstflat.thing.{card}") for card in names.CARDS}
    for at, line in enumerate(form.table.get("luck", ())):
        path, fields = f"luck.{at}", names.EFFECTS[line["effect"]]
        amount = "amount" in fields and form.words(f"luck_amount.{line['effect']}")
        yield form.entry(
            path,
            form.words("luck_line", sum=line.get("sum", "")),
            form.number(f"{path}.sum"),
            form.choice(f"{path}.effect", effects),
            "cards" in fields and form.several(f"{path}.cards", cards, len(cards)),
            "item" in fields and form.choice(f"{path}.item", _items(form)),
            amount and form.number(f"{path}.amount", amount),
        )
    yield form.adder("luck")


def _prices(form: Form) -> Iterator[Child]:
    for at, (item, name) in enumerate(_items(form).items()):
        fields = form.text(f"items.{at}.name"), form.number(f"items.{at}.price")
        yield form.entry(f"items.{at}", name, *fields, removable=item != names.FLAT)
    yield form.adder("items")
    yield form.heading("prices")
    for name in Prices.__struct_fields__:
        usual = form.board.prices.auction_divisor if name == "auction_divisor" else ""
        yield form.number(f"prices.{name}", form.words(f"price.{name}"), usual)


def _careers(form: Form) -> Iterator[Child]:
    columns = [form.words("salary", work=c.work, health=c.health) for c in form.board.columns]
    for at in range(len(form.table["careers"])):
        path = f"careers.{at}"
        salaries = (form.number(f"{path}.salaries.{n}", label) for n, label in enumerate(columns))
        title = form.words("career", number=at + 1)
        yield form.entry(path, title, form.text(f"{path}.name"), salaries)
    yield form.adder("careers")


WORKSHOP = FirstFlatWorkshop()
