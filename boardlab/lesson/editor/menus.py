"""What the experiment's menus hold, and the `[experiment]` table that they make.

The menus keep every kind's choices, as they were typed, so that trying another kind loses nothing.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any

import msgspec

from boardlab._base.errors import BadInput
from boardlab._base.numbers import parse_number, parse_whole
from boardlab._base.text import Language
from boardlab.lesson.editor.places import Data, refusal
from boardlab.lesson.experiments.base import among
from boardlab.lesson.experiments.draws import DECKS, USUAL_LIMIT
from boardlab.lesson.mistakes import Mistake
from boardlab.lesson.source import MAX_DRAWS, Place, Span

DRAWN = ("dice", "coins", "spinner", "bag", "deck", "balls", "cases")
#: Each game's experiment, with the game whose boards it can be played on.
PLAYED = {"jail": "monopoly", "walk": "monopoly", "lottery": "firstflat", "luck": "firstflat"}
#: The kind of an experiment that the menus cannot say. It is kept as it came.
OWN = "own"
MAX_THINGS = 10**6

_PLACE = ("experiment",)
_AS_TYPED = ("coins", "balls", "draws", "limit")
_AS_THEY_ARE = ("deck", "board", "other_boards", "replace", "count", "until", "event", "given")
_KNOWN = {*DRAWN, *_AS_TYPED, *_AS_THEY_ARE, "play", "outcome", "values"}


def usual_menus(say: Language) -> Data:
    def things(*sizes: int) -> list[Data]:
        names = say("writing.usual.colours").split()
        return _rows(dict(zip(names, sizes, strict=False)))

    bags = zip(say("writing.usual.bags").split(), (things(3, 1), things(1, 3)), strict=True)
    return {
        "kind": "dice",
        "dice": ["6", "6"],
        "coins": "3",
        "spinner": things(2, 1, 1),
        "bag": things(3, 2),
        "deck": "hungarian" if say.code == "hu" else "french",
        "balls": "10",
        "cases": [{"name": name, "weight": "1", "things": held} for name, held in bags],
        "draws": "2",
        "limit": str(USUAL_LIMIT),
        "predict": "chance",
        "event": ["7"],
    }


def menus_of(setting: Data, say: Language) -> Data:
    menus = usual_menus(say)
    if not _fits_menus(setting):
        return menus | {"kind": OWN, OWN: setting}
    menus |= {"kind": setting.get("play") or next(key for key in DRAWN if key in setting)}
    menus |= {"draws": "1", "event": []} | {k: setting[k] for k in _AS_THEY_ARE if k in setting}
    menus |= {key: str(setting[key]) for key in _AS_TYPED if key in setting}
    menus |= {key: _rows(setting[key]) for key in ("spinner", "bag") if key in setting}
    if "dice" in setting:
        menus["dice"] = list(map(str, setting["dice"]))
    if cases := setting.get("cases"):
        menus["are_dice"] = all("die" in case for case in cases.values())
        menus["cases"] = [_case(name, case) for name, case in cases.items()]
    return menus | {
        "by": "count" if "count" in setting else setting.get("outcome", ""),
        "waits": "until" in setting,
        "predict": "chance" if "event" in setting else "mean",
        "is_given": "given" in setting,
        "has_values": "values" in setting,
        "values": {name: str(value) for name, value in setting.get("values", {}).items()},
    }


def draws_of(menus: Data) -> int:
    """Return how many things one go draws, or 2 while the number is being typed."""
    kind = menus["kind"]
    typed = (
        str(len(menus["dice"]))
        if kind == "dice"
        else menus.get(kind if kind == "coins" else "draws")
    )
    return 1 if str(typed).strip() == "1" else 2


def things_of(menus: Data) -> list[str]:
    """Return the names of what can be drawn."""
    match kind := menus["kind"]:
        case "coins":
            return ["heads", "tails"]
        case "deck":
            return " ".join(DECKS[menus["deck"]]).split()
        case "dice" | "balls":
            typed = menus["dice"] if kind == "dice" else [menus["balls"].strip()]
            sizes = (int(size) for size in typed if re.fullmatch("[0-9]{1,2}|100", size))
            return [str(number) for number in range(1, max(sizes, default=0) + 1)]
    bags = [case["things"] for case in menus["cases"]] if kind == "cases" else [menus[kind]]
    return list(filter(None, dict.fromkeys(_name(row) for rows in bags for row in rows)))


def waits(menus: Data) -> bool:
    return bool(menus.get("waits")) and menus["kind"] in DRAWN and menus["kind"] != "cases"


def waits_for_a_thing(menus: Data) -> bool:
    return waits(menus) and draws_of(menus) == 1


def summaries(menus: Data) -> dict[str, str]:
    """Return the ways to make an outcome of the draws, with the name of each one's text."""
    if menus["kind"] == "deck":
        return {"count": "count"}
    if draws_of(menus) == 1:
        return {"": "heads" if menus["kind"] == "coins" else "items", "count": "count"}
    of_any = {name: name for name in ("count", "distinct", "run")}
    if not all(map(_is_whole, things_of(menus))):
        return {"": "heads" if menus["kind"] == "coins" else "items"} | of_any
    return {"": "sum"} | {name: name for name in ("max", "min", "difference", "product")} | of_any


def summary_of(menus: Data) -> str:
    offered = summaries(menus)
    return str(menus["by"]) if menus.get("by") in offered else next(iter(offered))


def ticked(selection: Any, names: Sequence[str], by_parts: bool = False) -> list[str]:
    """Return the names that a selection means. `by_parts` lets "a" stand for "a + b" too."""
    parts = {name: {name, *(name.split(" + ", 1) if by_parts else ())} for name in names}
    if isinstance(selection, dict):
        numbers = {int(part) for name in names for part in parts[name] if _is_whole(part)}
        selection = among(msgspec.convert(selection, Span), numbers)
    wanted = set(map(str, selection if isinstance(selection, list) else [selection]))
    return [name for name in names if parts[name] & wanted]


def one_go(menus: Data) -> Data:
    """Return the table of the experiment with no waiting, and nothing yet to predict."""
    kind = menus["kind"]
    if kind == OWN:
        return dict(menus[OWN])
    if kind in PLAYED:
        boards = {key: menus[key] for key in ("board", "other_boards") if menus.get(key)}
        return {"play": kind, **boards}
    setting = {kind: _source(menus)}
    if kind not in ("dice", "coins"):
        setting["draws"] = whole(menus["draws"], _PLACE, "draws", 1, MAX_DRAWS)
    if has_a_choice_to_put_back(menus):
        setting["replace"] = bool(menus.get("replace"))
    if waits_for_a_thing(menus):
        return setting
    if (summary := summary_of(menus)) == "count":
        return setting | {"count": chosen(menus.get("count"), things_of(menus), "count")}
    return setting | ({"outcome": summary} if summary else {})


def has_a_choice_to_put_back(menus: Data) -> bool:
    is_a_bag = menus["kind"] == "cases" and not menus.get("are_dice")
    return is_a_bag or menus["kind"] in ("bag", "deck", "balls")


def waiting(menus: Data, results: Sequence[str]) -> Data:
    """Return the keys that make it a wait for some of the results of one go."""
    limit = whole(menus["limit"], _PLACE, "limit", 1, MAX_DRAWS)
    return {"until": chosen(menus.get("until"), results, "until"), "limit": limit}


def predicted(menus: Data, outcomes: Sequence[str], needs_values: bool) -> Data:
    """Return the keys that say what pupils predict."""
    if menus["kind"] == OWN:
        return {}
    if menus["predict"] == "chance":
        keys = ("event", "given") if menus.get("is_given") else ("event",)
        by_parts = menus["kind"] == "cases"
        return {key: chosen(menus.get(key), outcomes, key, by_parts) for key in keys}
    if not gives_values(menus, needs_values):
        return {}
    typed = menus.get("values", {})
    values = {name: _value(typed[name]) for name in outcomes if typed.get(name, "").strip()}
    if not values:
        raise refusal(_PLACE, "blank.values")
    return {"values": values}


def gives_values(menus: Data, needs_values: bool) -> bool:
    wanted = needs_values or (bool(menus.get("has_values")) and not waits(menus))
    return menus["predict"] == "mean" and wanted


def chosen(selection: Any, names: Sequence[str], key: str, by_parts: bool = False) -> Any:
    """Return those of the ticked names that still exist, as a file would say them."""
    if not (found := ticked(selection, names, by_parts)):
        raise refusal(_PLACE, f"blank.{key}")
    if not all(map(_is_whole, names)):
        return found
    numbers, every = sorted(map(int, found)), sorted(map(int, names))
    if every[-len(numbers) :] == numbers and (numbers[1:] or key in ("event", "given")):
        # Only an open span takes in the waits that were cut off.
        return {"from": numbers[0]}
    is_a_run = len(numbers) > 2 and numbers == [n for n in every if numbers[0] <= n <= numbers[-1]]
    return {"from": numbers[0], "to": numbers[-1]} if is_a_run else numbers


def whole(typed: str, place: Place, what: str, least: int, most: int) -> int:
    try:
        if least <= (number := parse_whole(typed)) <= most:
            return number
    except BadInput:
        pass
    raise refusal(place, f"whole.{what}", least=least, most=most)


def _fits_menus(setting: Data) -> bool:
    if not _KNOWN.issuperset(setting) or sum(key in setting for key in (*DRAWN, "play")) != 1:
        return False
    kinds = {frozenset(case) - {"weight"} for case in setting.get("cases", {}).values()}
    draws = len(setting.get("dice", ())) or setting.get("coins") or setting.get("draws", 1)
    odd_wait = {"values", *(("count", "outcome") if draws == 1 else ())}
    odd_draw = draws == 1 and "outcome" in setting
    return len(kinds) < 2 and not odd_draw and not ("until" in setting and odd_wait & {*setting})


def _source(menus: Data) -> Any:
    match kind := menus["kind"]:
        case "dice":
            return [int(sides) for sides in menus["dice"]]
        case "coins" | "balls":
            return whole(menus[kind], _PLACE, kind, 1 + (kind == "balls"), MAX_DRAWS)
        case "spinner":
            return {name: _share(row["size"]) for name, row in _by_name(menus[kind]).items()}
        case "bag":
            return _bag(menus[kind])
        case "cases":
            cases = _by_name(menus[kind]).items()
            return {name: _held(case, bool(menus.get("are_dice"))) for name, case in cases}
    return menus[kind]


def _held(case: Data, is_a_die: bool) -> Data:
    bag, weight = _bag(case["things"]), whole(case["weight"], _PLACE, "size", 1, MAX_THINGS)
    if not is_a_die:
        return {"weight": weight, "bag": bag}
    if not all(map(_is_whole, bag)) or sum(bag.values()) > MAX_DRAWS:
        raise refusal(_PLACE, "faces", most=MAX_DRAWS)
    return {"weight": weight, "die": list(map(int, Counter(bag).elements()))}


def _case(name: str, case: Data) -> Data:
    held = case.get("bag") or Counter(map(str, case.get("die", ())))
    return {"name": name, "weight": str(case.get("weight", 1)), "things": _rows(held)}


def _bag(rows: list[Data]) -> dict[str, int]:
    named = _by_name(rows).items()
    return {name: whole(row["size"], _PLACE, "size", 1, MAX_THINGS) for name, row in named}


def _by_name(rows: list[Data]) -> dict[str, Data]:
    names = list(map(_name, rows))
    if not all(names):
        raise refusal(_PLACE, "blank.name")
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise refusal(_PLACE, "name_twice", name=twice[0])
    return dict(zip(names, rows, strict=True))


def _name(row: Data) -> str:
    return " ".join(row["name"].split())


def _rows(sizes: Data) -> list[Data]:
    return [{"name": name, "size": str(size)} for name, size in sizes.items()]


def _share(typed: str) -> int | str:
    try:
        share = parse_number(typed)
    except BadInput as error:
        raise Mistake(_PLACE, error.message) from error
    return int(share) if share.denominator == 1 else str(share)


def _value(typed: str) -> int | float:
    try:
        value = parse_number(typed)
    except BadInput as error:
        raise Mistake(_PLACE, error.message) from error
    return int(value) if value.denominator == 1 else float(value)


def _is_whole(name: str) -> bool:
    return bool(re.fullmatch("0|-?[1-9][0-9]{0,8}", name))
