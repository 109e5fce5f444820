"""Dice, tallies and bars, as trees. `pictures.css` moves and colours them."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from boardlab.ui.markup import Child, el

#: Places on a three by three grid.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
#: A taller column is drawn as a bar, as its dots would be too small to count.
_MOST_DOTS = 12
_COLOURS = {
    "red piros vörös hearts diamonds": "#d5402b",
    "blue kék": "#2b7cce",
    "green zöld leaves": "#21a356",
    "yellow gold sárga arany bells": "#f2c200",
    "black fekete spades clubs": "#1c2128",
    "white fehér": "#ffffff",
    "orange narancs narancssárga": "#ee7f1b",
    "purple lila": "#8a4fbf",
    "pink rózsaszín": "#ee8fb8",
    "brown barna acorns": "#8b5a2b",
    "grey gray szürke": "#8a8f98",
}


class Bar(NamedTuple):
    label: str
    value: float
    shown: str
    colour: str


def die(face: int | None, look: str = "") -> Child:
    """None is a die that has not been thrown."""
    pips = (
        el("circle", cx=13 + int(at) % 3 * 11, cy=13 + int(at) // 3 * 11, r=4)
        for at in _PIPS.get(face or 0, "")
    )
    return el(
        f"svg.bl-pips.{look}",
        el("rect", x=1, y=1, width=46, height=46, rx=9),
        pips,
        face not in _PIPS and el("text", str(face or "?"), x=24, y=33),
        viewBox="0 0 48 48",
        role="img",
        aria_label=str(face or "?"),
    )


def throw(faces: Iterable[int | None], look: str = "", turn: int = 0) -> Child:
    """Dice that land together, after `turn` earlier throws have."""
    return el("span.bl-throw", (die(face, look) for face in faces), style=f"--turn:{turn}")


def row(*throws: Child) -> Child:
    return el("div.bl-throws.crowded" if len(throws) > 2 else "div.bl-throws", throws)


def chip(label: str, name: str = "", marked: bool = False) -> Child:
    """A ball, a card or a coin. One whose `name` says a colour has that colour."""
    words = name.casefold().replace("_", " ").split()
    colour = next((colour for names, colour in _COLOURS.items() if {*words} & {*names.split()}), "")
    dot = colour and el("i", style=f"background:{colour}")
    return el("span.bl-chip" + (".gold" if marked else ""), dot, label)


def handful(rounds: Sequence[Sequence[Child]]) -> Child:
    """Dice or chips, in groups that land in turn. The more there are, the smaller they get."""
    count = sum(map(len, rounds))
    size = "" if count <= 4 else ".some" if count <= 12 else ".many"
    landing = (
        el("span.bl-throw", things, style=f"--turn:{turn / len(rounds):.2f}")
        for turn, things in enumerate(rounds)
    )
    return el(f"div.bl-throws.bl-handful{size}", landing)


def headline(text: Child, mood: str = "", turn: int = 1) -> Child:
    """What a try came to. It appears once `turn` throws have landed."""
    return el(f"p.bl-headline.{mood}", text, style=f"--turn:{turn}")


def beads(moods: Sequence[str], total: int) -> Child:
    done = (el(f"i.done.{mood}") for mood in moods)
    return el("span.bl-beads", done, (el("i") for _ in range(total - len(moods))))


def tally(labels: Sequence[str], counts: Sequence[int], latest: int | None, axis: str) -> Child:
    tallest, crowded = max(*counts, 1), len(labels) > 20
    height = 0 if tallest <= _MOST_DOTS and not crowded else tallest
    columns = (
        _column(label, counts[place], height, place == latest) for place, label in enumerate(labels)
    )
    return el(
        "figure.bl-tally.crowded" if crowded else "figure.bl-tally",
        el("div", columns),
        el("figcaption", axis),
    )


@lru_cache(maxsize=2_000)
def _column(label: str, count: int, tallest: int, is_latest: bool) -> Child:
    """With no `tallest`, it is a stack of dots."""
    marks = el("u", style=f"--share:{count / tallest:.3f}") if tallest else [el("i")] * count
    return el(
        "div.latest" if is_latest else "div",
        el("div.bl-stack", marks, el("b", str(count or ""))),
        el("span", label),
    )


def histogram(
    labels: Sequence[str], counts: Sequence[int], marked: Collection[int | None], axis: str
) -> Child:
    """Many columns side by side, with a label under every few. `marked` are places."""
    tallest, width = max(*counts, 1), 300 / len(labels)
    every = 5 * -(-len(labels) * max(map(len, labels)) // 120)

    def column(at: int) -> Child:
        x, height = 30 + at * width, 96 * counts[at] / tallest
        box = {"x": f"{x:.1f}", "width": f"{0.86 * width:.1f}"}
        look = ".marked" if at in marked else ""
        return [
            # An empty column is a thin line, so that its place and colour show.
            el(
                f"rect{look}",
                el("title", f"{labels[at]}: {counts[at]}"),
                y=f"{108 - height:.1f}",
                height=f"{height + 2:.1f}",
                **box,
            ),
            at % every == 0 and el("text", labels[at], x=f"{x + 0.43 * width:.1f}", y=125),
        ]

    scale = [el("path", d="M26 12H330"), el("text", str(tallest), x=13, y=16)]
    drawing = el(
        "svg",
        scale,
        map(column, range(len(labels))),
        viewBox="0 0 344 130",
        role="img",
        aria_label=axis,
    )
    return el("figure.bl-histogram", drawing, el("figcaption", axis))


def two_way(
    heads: Sequence[str], rows: Mapping[str, Sequence[tuple[int, str]]], total: str
) -> Child:
    """A table of counts, each with its look, and the totals of its rows and columns."""
    sums = [
        (sum(count for count, _ in column), "sum") for column in zip(*rows.values(), strict=True)
    ]
    lines = (
        el(
            "tr",
            el("th", name),
            (el(f"td.{look}", str(count)) for count, look in cells),
            el("td.sum", str(sum(count for count, _ in cells))),
        )
        for name, cells in [*rows.items(), (total, sums)]
    )
    head = el("tr", (el("th", name) for name in ("", *heads, total)))
    whole = el("table.bl-two-way", el("tbody", head, lines))
    return el("div.bl-scroll", whole, data_scrolls=True, tabindex=0)


def venn(counts: Sequence[str]) -> Child:
    """`counts` are those of A alone, both, B alone, and neither."""
    places = (85, 86), (150, 86), (215, 86), (150, 160)
    return el(
        "svg.bl-venn",
        el("rect", x=1, y=1, width=298, height=170, rx=8),
        el("circle.a", cx=115, cy=80, r=66),
        el("circle.b", cx=185, cy=80, r=66),
        (el("text", count, x=x, y=y) for count, (x, y) in zip(counts, places, strict=True)),
        el("text.name", "A", x=42, y=34),
        el("text.name", "B", x=258, y=34),
        viewBox="0 0 300 172",
    )


def ticket(size: int, good: Collection[int], drawn: Collection[int], numbered: bool) -> Child:
    """Every thing in a bag, by its place: those that count have a ring, and drawn ones are dark."""
    looks = (".good" * (at in good) + ".drawn" * (at in drawn) for at in range(size))
    cells = (el(f"i{look}", numbered and str(at)) for at, look in enumerate(looks, 1))
    return el("div.bl-ticket", cells)


def bars(shown: Sequence[Bar]) -> Child:
    longest = max(abs(bar.value) for bar in shown) or 1
    return el(
        "div.bl-bars",
        (
            [
                el("span", bar.label),
                el(
                    "div",
                    el(
                        "i",
                        style=f"width:{75 * abs(bar.value) / longest:.1f}%;background:{bar.colour}",
                    ),
                    el("b", bar.shown),
                ),
            ]
            for bar in shown
        ),
    )


def grid(cells: Sequence[Sequence[tuple[Child, str]]]) -> Child:
    """Every throw of two dice: a row for each face of the first, and each cell's text and look."""
    head = el("tr", el("th"), (el("th", die(face)) for face in range(1, len(cells[0]) + 1)))
    rows = (
        el("tr", el("th", die(face)), (el(f"td.{look}", text) for text, look in line))
        for face, line in enumerate(cells, 1)
    )
    return el("table.bl-grid", el("tbody", head, rows))


def token(route: Sequence[tuple[float, float]], radius: float, pace: int) -> Child:
    """It stands on the route's last point, and walks there at `pace` milliseconds a step."""
    places = [f"transform:translate({x:.1f}px,{y:.1f}px)" for x, y in route]
    steps = len(places) - 1
    frames = "".join(f"{100 * at / steps:.1f}%{{{place}}}" for at, place in enumerate(places[:-1]))
    return [
        el("style", f"@keyframes bl-walk{{{frames}}}"),
        el("circle.bl-walker", r=radius, style=f"{places[-1]};animation-duration:{pace * steps}ms"),
    ]


def notice(mood: str, *children: Child) -> Child:
    return el(f"div.bl-notice.{mood}", *children, role="status")
