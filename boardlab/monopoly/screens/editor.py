"""Editing a Monopoly board: squares, the two decks, colour groups and rules."""

import dataclasses
from collections.abc import Iterator
from functools import lru_cache
from typing import get_args

from boardlab._base.text import LANGUAGES, Language, Phrase, Translated
from boardlab.engine.boards.validation import NONE, as_data, entry_name
from boardlab.engine.chance import MAX_DICE
from boardlab.monopoly.board import DECKS, HOTEL, Board, Card, Effect, SquareKind
from boardlab.monopoly.board.checks import CARD_FIELDS, MAX_CARD_TEXT, SQUARE_FIELDS
from boardlab.monopoly.odds import landings
from boardlab.monopoly.rules import Rules
from boardlab.monopoly.screens import LOOKS
from boardlab.ui.editor.draft import BoardData, Step
from boardlab.ui.editor.forms import TYPED, Form
from boardlab.ui.editor.workshop import Heat, Workshop, both_languages, unused
from boardlab.ui.markup import Child, el, labelled, note

_AMOUNTS = ("starting_cash", "salary", "fine")
_MOVEMENT_FLAGS = ("extra_roll_on_double", "roll_again_after_jail", "fine_ends_turn")
_NEW_COLOURS = ("#7b68ee", "#00a3a3", "#c2185b", "#8d6e00", "#607d8b")
#: A new square's figures where the board has none of its kind, in sixths of the cheapest price.
_FIGURES: dict[str, BoardData] = {
    "lot": {"price": 6, "house": 5, "rent": [1, 3, 8, 16, 24, 32]},
    "railway": {"price": 12, "rent": [2, 4, 8, 16]},
    "utility": {"price": 9, "rent": [1, 2]},
    "tax": {"amount": 5},
}


class MonopolyWorkshop(Workshop):
    LOOKS = LOOKS
    FIRST = 0
    TABS = ("chance", "chest", "rules", "board")
    HABITS = ("pay", "stay")
    PLAIN_KIND = "parking"
    LISTS = ("dice",)

    def heat(self, board: Board, habit: str) -> Heat:
        return _heat(board, habit)

    def kind_name(self, kind: str) -> Phrase:
        return Phrase(f"editor.kind.{kind}")

    def square(self, form: Form, index: int) -> Iterator[Child]:
        path = f"squares.{index}"
        kind = form.value(f"{path}.kind")
        kinds = (kind for kind in get_args(SquareKind) if kind != "start")
        if index:
            yield form.choice(f"{path}.kind", {k: form.words(f"kind.{k}") for k in kinds})
        yield form.text(f"{path}.name")
        for field in SQUARE_FIELDS.get(kind, ()):
            if field == "group":
                yield form.choice(f"{path}.group", {"": "", **_groups(form)})
            elif field != "rent":
                yield form.number(f"{path}.{field}")
        rents = len(form.value(f"{path}.rent"))
        if kind == "lot":
            yield (form.number(f"{path}.rent.{at}", _rent(form, at)) for at in range(HOTEL + 1))
        elif kind in ("railway", "utility"):
            for at in range(max(rents, form.board.kinds.count(kind), 1)):
                yield form.number(f"{path}.rent.{at}", form.words(f"rent.{kind}", count=at + 1))
        elif kind in DECKS:
            yield note(form.words("see_deck", tab=form.words(f"tab.{kind}")))

    def tab(self, form: Form, name: str) -> Child:
        return (
            _deck(form, name) if name in DECKS else {"rules": _rules, "board": _board}[name](form)
        )

    def changed(self, table: BoardData, path: list[str], step: Step) -> None:
        match path:
            case ["squares", index, "kind"]:
                square = table["squares"][int(index)]
                self.rename(square, step.table["squares"][int(index)]["kind"], step)
                self._refit_square(table, int(index), step)
            case [deck, index, "effect"]:
                table[deck][int(index)] = _new_card(table[deck][int(index)]["effect"], step.board)
            case ["starting_cash"]:
                table.pop("notes", None)

    def add(self, table: BoardData, key: str, step: Step) -> None:
        entries = table.setdefault(key, [])
        if key in DECKS:
            entries.append(_new_card("gain", step.board))
            return
        name = both_languages(Phrase("editor.group", number=len(entries) + 1))
        colour = _NEW_COLOURS[len(entries) % len(_NEW_COLOURS)]
        entries.append({"id": unused("group", entries), "name": name, "colour": colour})

    def follow(self, table: BoardData, moved: dict[int, int], gone: int | None) -> Phrase | None:
        cards = [card for deck in DECKS for card in table.get(deck, ()) if "to" in card]
        orphans = [card for card in cards if int(card["to"]) == gone]
        for card in cards:
            card["to"] = moved.get(int(card["to"]), int(card["to"]) % len(table["squares"]))
        return Phrase("editor.cards_moved", count=len(orphans)) if orphans else None

    def _refit_square(self, table: BoardData, index: int, step: Step) -> None:
        """It takes the figures of the nearest square of its new kind."""
        square, board = table["squares"][index], step.board
        kind = square["kind"]
        alike = sorted(
            (at for at, other in enumerate(board.kinds) if other == kind),
            key=lambda at: abs(at - index),
        )
        if alike:
            figures = as_data(board.squares[alike[0]])
        else:
            unit = _unit(board)
            figures = {
                field: [unit * part for part in size] if isinstance(size, list) else unit * size
                for field, size in _FIGURES.get(kind, {}).items()
            }
        if kind == "lot" and not alike:
            self.add(table, "groups", step)
            figures["group"] = table["groups"][-1]["id"]
        if kind in DECKS and not table.get(kind):
            self.add(table, kind, step)
        table["squares"][index] = figures | {"kind": kind, "name": square["name"]}


@lru_cache(maxsize=32)
def _heat(board: Board, habit: str) -> Heat:
    walk = landings.step_chain(board, board.rules, habit)
    *shares, in_jail = landings.shares_by_row(board, walk)
    remarks = []
    if board.jail is not None and in_jail:
        shares[board.jail] += in_jail
        percent = Translated(*(Language(code).percent(in_jail, 2) for code in LANGUAGES))
        remarks.append(Phrase("editor.in_jail", percent=percent))
    if never := [deed for deed in board.deeds if shares[deed] < 1e-12]:
        remarks.append(Phrase("editor.never", squares=never))
    return Heat(shares, remarks, landings.trap(board, board.rules, habit, walk))


def _unit(board: Board) -> int:
    prices = (board.squares[deed].price for deed in board.deeds)
    return max(1, min(prices, default=board.starting_cash // 25) // 6)


def _new_card(effect: str, board: Board) -> BoardData:
    """Without a story, as the old one would no longer fit."""
    unit = _unit(board)
    usual = {"to": 0, "steps": 3, "amount": 5 * unit, "house": 2 * unit, "hotel": 10 * unit}
    fields = CARD_FIELDS.get(effect, ())
    return {"effect": effect} | {field: usual[field] for field in fields if field in usual}


def _rent(form: Form, level: int) -> str:
    key = {0: "bare", HOTEL: "hotel"}.get(level, "houses")
    return form.words(f"rent.{key}", count=level)


def _groups(form: Form) -> dict[str, str]:
    groups = form.table.get("groups", ())
    return {group["id"]: form.value(f"groups.{at}.name") for at, group in enumerate(groups)}


def _deck(form: Form, deck: str) -> Iterator[Child]:
    effects = {effect: form.words(f"effect.{effect}") for effect in get_args(Effect)}
    squares = {at: f"{at}. {form.say.show(s.name)}" for at, s in enumerate(form.board.squares)}
    if deck not in form.board.kinds:
        yield note(form.words("deck_unused", kind=form.words(f"kind.{deck}")))
    for at, card in enumerate(form.table.get(deck, ())):
        path, blank = f"{deck}.{at}", Card(card["effect"])
        figures = (
            form.choice(f"{path}.to", squares)
            if field == "to"
            else form.number(f"{path}.{field}", form.words(f"card.{field}"), getattr(blank, field))
            for field in CARD_FIELDS.get(card["effect"], ())
        )
        yield form.entry(
            path,
            form.say.show(entry_name("card", at)),
            form.choice(f"{path}.effect", effects),
            figures,
            form.text(f"{path}.text", most=MAX_CARD_TEXT),
        )
    yield form.adder(deck)


def _rules(form: Form) -> Iterator[Child]:
    def label(name: str) -> str:
        return form.say(f"monopoly_table.option.{name}")

    usual = Rules()
    limits = {count: str(count) for count in range(1, 11)}
    no_limit = {NONE: form.say("monopoly_table.option_blank.doubles_limit")}
    flags = [field.name for field in dataclasses.fields(usual) if isinstance(field.default, bool)]
    yield form.heading("movement")
    yield form.dice("rules.dice", label("dice"), MAX_DICE)
    yield form.choice(
        "rules.doubles_limit", limits | no_limit, label("doubles_limit"), usual.doubles_limit
    )
    yield form.number("rules.jail_turns", label("jail_turns"), usual.jail_turns)
    yield (form.flag(f"rules.{f}", label(f), getattr(usual, f)) for f in _MOVEMENT_FLAGS)
    yield form.heading("money")
    for name in _AMOUNTS:
        # An amount under [rules] overrides the board's own.
        yield form.number(f"rules.{name}" if name in form.table["rules"] else name, label(name))
    for name in flags:
        if name not in _MOVEMENT_FLAGS:
            yield form.flag(f"rules.{name}", label(name), getattr(usual, name))


def _board(form: Form) -> Iterator[Child]:
    yield form.text("name")
    yield form.text("currency", most=8, default="Ft")
    yield form.number("houses", default=32)
    yield form.number("hotels", default=12)
    for at in range(len(form.value("groups"))):
        path = f"groups.{at}"
        colour = el(
            "input",
            type="color",
            name=f"{path}.colour",
            value=form.value(f"{path}.colour"),
            live=TYPED,
        )
        yield form.entry(
            path,
            form.words("group", number=at + 1),
            form.text(f"{path}.name"),
            labelled(form.words("field.colour"), colour),
        )
    yield form.adder("groups")


WORKSHOP = MonopolyWorkshop()
