"""The experiment's menus, and beside them its exact distribution."""

from collections.abc import Iterator, Mapping

from boardlab.engine.boards import shipped_boards
from boardlab.lesson.activity import Activity
from boardlab.lesson.editor import menus as in_menus
from boardlab.lesson.editor.form import Form, tick_id
from boardlab.lesson.editor.menus import DRAWN, OWN, PLAYED
from boardlab.lesson.editor.places import Data, drop, get, put
from boardlab.lesson.editor.review import Distribution, Outcome
from boardlab.lesson.experiments.draws import DECKS
from boardlab.lesson.marking import is_simple
from boardlab.lesson.prose import plain, significant_places
from boardlab.lesson.source import MAX_CASES
from boardlab.ui.markup import Child, el, row
from boardlab.ui.panels import card

_AT = "experiment"
_SIDES = (2, 3, 4, 6, 8, 10, 12, 20)
_MOST_DICE = 12
_MOST_THINGS = 20
#: With more outcomes than this, two menus tick a whole range.
_FEW_OUTCOMES = 4
#: These parts of a copied lesson are bound to its kind of experiment, and to its very numbers.
_OF_THE_KIND = ("python", "game", "table", "labels", "explorers", "currency")
#: A shipped lesson's words for these are of no use for another kind, which has words of its own.
_OF_THE_ORIGINAL = ("quantity", "play", "explain", "paper", "columns", "topic", "guide")
_OF_THE_NUMBERS = (("model",), *(("prediction", key) for key in ("kind", "most", "decimals")))


def experiment_form(form: Form) -> Child:
    menus, words = form.draft[_AT], form.words
    kinds = [*DRAWN, *PLAYED, *[OWN] * (menus["kind"] == OWN)]
    offered = {kind: words(f"kind.{kind}") for kind in kinds}
    kind = form.menu(words("experiment.kind"), offered, _AT, "kind", change=_change_kind)
    tries = form.line(words("experiment.tries"), "tries", look="short", inputmode="numeric")
    return [
        card(words("experiment.one_try"), kind, _one_try(form, menus), key="try"),
        menus["kind"] != OWN and card(words("experiment.predict"), _predicted(form, menus)),
        card(None, tries, form.problems("tries"), key="tries"),
    ]


def forget_the_numbers(draft: Data) -> None:
    """The experiment has changed, so the code that worked out the old one goes."""
    for place in _OF_THE_NUMBERS:
        drop(draft, place)


def distribution_panel(form: Form, lesson: Activity | None) -> Child:
    """`lesson` is None while the draft makes none."""
    found, say = form.review.distribution, form.say
    shown = found and [el("p.bl-muted", say.show(found.one_try)), _table(form, found)]
    answer = None if lesson is None else _answer(form, lesson)
    return card(form.words("experiment.distribution"), answer, form.problems(_AT), shown)


def _answer(form: Form, lesson: Activity) -> Child:
    """The question's words do not follow the menus, so they are shown beside its answer."""
    lang = form.say.code
    truth = el("b", lesson.show_exactly(lesson.exact_truth(), lang))
    asked = form.help("experiment.asked", question=plain(lesson.question(lang)))
    predicted = el("p.bl-truth", el("span", lesson.experiment.predicted(lang)), truth)
    return [predicted, bool(form.draft["question"]) and asked]


def _change_kind(draft: Data, kind: str) -> None:
    for key in _OF_THE_KIND + _OF_THE_ORIGINAL * draft.pop("is_a_copy", False):
        draft.pop(key, None)
    for key in ("board", "other_boards", "by", "count", "until", "event", "given", "values", OWN):
        draft[_AT].pop(key, None)
    draft[_AT] |= {"kind": kind, "waits": False, "is_given": False, "has_values": False}


def _one_try(form: Form, menus: Data) -> Iterator[Child]:
    kind, words = menus["kind"], form.words
    if kind == OWN:
        yield form.help("experiment.own")
    elif kind in PLAYED:
        names = [name for name in shipped_boards(PLAYED[kind]) if name != "hungary"]
        boards = {"": words("board.hungary")} | {name: words(f"board.{name}") for name in names}
        board = menus.get("board", "")
        boards |= {} if board in boards else {board: boards[""] if board == "hungary" else board}
        yield len(boards) > 1 and form.menu(words("experiment.board"), boards, _AT, "board")
    else:
        yield _source(form, menus)
        if kind not in ("dice", "coins"):
            label = words("experiment.spins" if kind == "spinner" else "experiment.draws")
            draws = form.line(label, _AT, "draws", look="short", inputmode="numeric")
            may_keep = in_menus.has_a_choice_to_put_back(menus)
            back = may_keep and form.check(words("experiment.replace"), _AT, "replace")
            yield el("div.bl-fields", draws, back)
        if not in_menus.waits_for_a_thing(menus):
            yield _summary(form, menus)
        if kind != "cases":
            yield form.check(words("experiment.waits"), _AT, "waits")
        if in_menus.waits(menus):
            yield _wait(form, menus)


def _source(form: Form, menus: Data) -> Child:
    kind, words = menus["kind"], form.words
    if kind == "dice":
        dice = (_die(form, index, sides) for index, sides in enumerate(menus["dice"]))
        more = form.adder(words("experiment.die"), menus["dice"][-1], _MOST_DICE, _AT, "dice")
        return row(dice, more)
    if kind == "deck":
        decks = {name: words(f"deck.{name}") for name in DECKS}
        return form.menu(words("experiment.deck"), decks, _AT, "deck")
    if kind in ("coins", "balls"):
        return form.line(words(f"experiment.{kind}"), _AT, kind, look="short", inputmode="numeric")
    if kind != "cases":
        return _things(form, kind, _AT, kind)
    case = {"name": "", "weight": "1", "things": menus["cases"][-1]["things"]}
    return [
        form.help("experiment.cases"),
        form.check(words("experiment.are_dice"), _AT, "are_dice"),
        (_case(form, index) for index in range(len(menus["cases"]))),
        row(form.adder(words("experiment.case"), case, MAX_CASES, _AT, "cases")),
    ]


def _die(form: Form, index: int, sides: str) -> Child:
    offered = sorted({*_SIDES, int(sides)})
    choices = {str(count): form.words("experiment.sides", count=count) for count in offered}
    name = form.words("experiment.die_number", number=index + 1)
    place = (_AT, "dice", index)
    return el(
        "span.bl-joined",
        form.menu(f" {name}", choices, *place),
        form.remover(name, *place, least=1),
    )


def _case(form: Form, index: int) -> Child:
    words, place = form.words, (_AT, "cases", index)
    head = el(
        "div.bl-fields",
        form.line(words("experiment.case_name"), *place, "name"),
        form.line(words("experiment.weight"), *place, "weight", look="short"),
        form.remover(f"{words('experiment.case')} {index + 1}", *place, least=1),
    )
    kind = "faces" if form.draft[_AT].get("are_dice") else "bag"
    return el("div.bl-entry", head, _things(form, kind, *place, "things"))


def _things(form: Form, kind: str, *place: str | int) -> Child:
    name, size = (form.words(f"things.{kind}.{key}") for key in ("name", "size"))
    lines = (
        [
            form.line(f" {name} {index + 1}", *place, index, "name"),
            form.line(f" {size} {index + 1}", *place, index, "size"),
            form.remover(f"{name} {index + 1}", *place, index, least=1),
        ]
        for index in range(len(get(form.draft, place)))
    )
    more = form.adder(name, {"name": "", "size": "1"}, _MOST_THINGS, *place)
    return [el("div.bl-things", el("small", name), el("small", size), el("i"), lines), row(more)]


def _summary(form: Form, menus: Data) -> Child:
    offered = {key: form.words(f"by.{text}") for key, text in in_menus.summaries(menus).items()}
    summary, label = in_menus.summary_of(menus), form.words("experiment.by")
    return [
        len(offered) > 1 and form.menu(label, offered, _AT, "by", value=summary),
        summary == "count" and _ticks(form, "count", _thing_labels(form, menus)),
    ]


def _wait(form: Form, menus: Data) -> Child:
    labels, one_go = _thing_labels(form, menus), form.review.one_go
    if not in_menus.waits_for_a_thing(menus):
        labels = {one.name: form.say.show(one.label) for one in one_go.outcomes} if one_go else {}
    limit = form.line(form.words("experiment.limit"), _AT, "limit", look="short")
    return [_ticks(form, "until", labels), limit]


def _thing_labels(form: Form, menus: Data) -> dict[str, str]:
    words = (
        form.say.section("experiments.draws.outcome") if menus["kind"] in ("coins", "deck") else {}
    )
    if menus["kind"] == "deck" and menus["deck"] == "hungarian":
        words["hearts"] = form.say("experiments.draws.hungarian_hearts")
    return {name: words.get(name, name) for name in in_menus.things_of(menus)}


def _ticks(form: Form, key: str, labels: Mapping[str, str]) -> Child:
    ticked = in_menus.ticked(form.draft[_AT].get(key), list(labels))
    boxes = (form.tick(label, name, ticked, _AT, key) for name, label in labels.items())
    return el("fieldset.bl-ticks", el("legend", form.words(f"experiment.{key}")), boxes, key=key)


def _predicted(form: Form, menus: Data) -> Iterator[Child]:
    words, found = form.words, form.review.distribution
    choices = {key: words(f"predict.{key}") for key in ("chance", "mean")}
    yield form.menu(f" {words('experiment.predict')}", choices, _AT, "predict")
    needs_values = bool(found and found.needs_values)
    if menus["predict"] == "chance":
        yield form.help("experiment.tick_event")
        if found and not needs_values and len(found.outcomes) > _FEW_OUTCOMES:
            yield _range(form, menus, found)
        yield form.check(words("experiment.is_given"), _AT, "is_given")
        return
    if not (needs_values or in_menus.waits(menus)):
        yield form.check(words("experiment.has_values"), _AT, "has_values")
    if in_menus.gives_values(menus, needs_values):
        yield form.help("experiment.type_values")
        yield form.line(words("experiment.currency"), "currency", look="short", maxlength=8)


def _range(form: Form, menus: Data, found: Distribution) -> Child:
    names, ticked = found.names, in_menus.ticked(menus.get("event"), found.names)
    is_a_run = ticked and ticked == names[names.index(ticked[0]) :][: len(ticked)]
    ends = {"from": ticked[0], "to": ticked[-1]} if is_a_run else {}
    labels = {"": "–"} | {one.name: form.say.show(one.label) for one in found.outcomes}

    def end(key: str) -> Child:
        def change(draft: Data, name: str) -> None:
            both = {"from": names[0], "to": names[-1]} | ends | {key: name}
            if name and int(both["from"]) > int(both["to"]):
                both = (
                    {"from": name, "to": names[-1]}
                    if key == "from"
                    else {"from": names[0], "to": name}
                )
            put(draft, (_AT, "event"), {at: int(both[at]) for at in both} if name else [])

        label, value = form.words(f"experiment.{key}"), ends.get(key, "")
        return form.menu(label, labels, _AT, "event", value=value, change=change, name=f"[{key}]")

    return el("div.bl-fields", end("from"), end("to"))


def _table(form: Form, found: Distribution) -> Child:
    say, menus = form.say, form.draft[_AT]
    has_ticks = menus["kind"] != OWN and menus["predict"] == "chance"
    keys = ["event", *["given"] * bool(menus.get("is_given"))] if has_ticks else []
    by_parts = menus["kind"] == "cases"
    ticked = {key: in_menus.ticked(menus.get(key), found.names, by_parts) for key in keys}
    has_values = menus["kind"] != OWN and in_menus.gives_values(menus, found.needs_values)
    likeliest = max(one.chance for one in found.outcomes)

    def line(one: Outcome) -> Child:
        label = say.show(one.label)

        def named(key: str) -> str:
            return form.words(f"column.{key}_of", outcome=label)

        ticks = [
            form.tick(el("span.bl-unseen", named(key)), one.name, ticked[key], _AT, key)
            for key in keys
        ]
        value = has_values and form.line(
            f" {named('value')}", _AT, "values", one.name, look="short", placeholder="0"
        )
        # A click on the outcome or on its bar ticks its first box.
        for_the_box = {"for": tick_id(one.name, _AT, keys[0]) if keys else None}
        bar = el("i", style=f"width:{float(100 * one.chance / likeliest):.1f}%")
        places = min(6, max(1, significant_places(100 * one.chance) - 1))
        return el(
            "tr.chosen" if one.is_in_event or one.name in ticked.get("event", ()) else "tr",
            (el("td", control) for control in [*ticks, value] if control),
            el("th", el("label", label, **for_the_box), scope="row"),
            el("td.bl-bar-cell", el("label", bar, aria_hidden=True, **for_the_box)),
            el("td", is_simple(one.chance) and str(one.chance)),
            el("td", say.percent(one.chance, places)),
            key=one.name,
        )

    controls = (form.words(f"column.{key}") for key in [*keys, *["value"] * has_values])
    head = el(
        "tr",
        (el("th", name) for name in controls),
        el("th", say.show(found.axis), colspan=2),
        el("th", form.words("column.chance"), colspan=2),
    )
    return el("table.bl-distribution", el("thead", head), el("tbody", map(line, found.outcomes)))
