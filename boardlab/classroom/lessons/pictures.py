"""Dice, tallies and bars, as HTML and SVG. `lesson-play.css` moves and colours them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from boardlab.classroom.markup import Content, Html, tag

#: Places on a three by three grid.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}
#: A taller column is drawn as a bar, as its dots would be too small to count.
_MOST_DOTS = 12


class Bar(NamedTuple):
    label: str
    value: float
    shown: str
    colour: str


def die(face: int | None, look: str = "") -> Html:
    """None is a die that has not been thrown."""
    pips = (
        tag("circle", cx=13 + int(at) % 3 * 11, cy=13 + int(at) // 3 * 11, r=4)
        for at in _PIPS.get(face or 0, "")
    )
    return tag(
        f"svg.bl-pips.{look}",
        tag("rect", x=1, y=1, width=46, height=46, rx=9),
        pips,
        face not in _PIPS and tag("text", face or "?", x=24, y=33),
        viewBox="0 0 48 48",
        role="img",
        aria_label=face or "?",
    )


def throw(faces: Iterable[int | None], look: str = "", turn: int = 0) -> Html:
    """Dice that land together, after `turn` earlier throws have."""
    return tag("span.bl-throw", (die(face, look) for face in faces), style=f"--turn:{turn}")


def row(*throws: Content) -> Html:
    return tag("div.bl-throws", throws)


def headline(text: Content, mood: str = "", turn: int = 1) -> Html:
    """What a try came to. It appears once `turn` throws have landed."""
    return tag(f"p.bl-headline.{mood}", text, style=f"--turn:{turn}")


def beads(moods: Sequence[str], total: int) -> Html:
    done = (tag(f"i.done.{mood}") for mood in moods)
    return tag("span.bl-beads", done, (tag("i") for _ in range(total - len(moods))))


def tally(labels: Sequence[str], counts: Sequence[int], latest: int | None, axis: str) -> Html:
    tallest = max(*counts, 1)

    def column(place: int) -> Html:
        count = counts[place]
        marks: Content = (
            [tag("i") for _ in range(count)]
            if tallest <= _MOST_DOTS
            else tag("u", style=f"height:{8.4 * count / tallest:.2f}em")
        )
        return tag(
            "div" + (".latest" if place == latest else ""),
            tag("div.bl-stack", marks, tag("b", count or "")),
            tag("span", labels[place]),
        )

    crowded = ".crowded" if len(labels) > 20 else ""
    return tag(
        f"figure.bl-tally{crowded}",
        tag("div", map(column, range(len(labels)))),
        tag("figcaption", axis),
    )


def bars(shown: Sequence[Bar]) -> Html:
    longest = max(bar.value for bar in shown) or 1
    return tag(
        "div.bl-bars",
        (
            [
                tag("span", bar.label),
                tag(
                    "div",
                    tag(
                        "i", style=f"width:{75 * bar.value / longest:.1f}%;background:{bar.colour}"
                    ),
                    tag("b", bar.shown),
                ),
            ]
            for bar in shown
        ),
    )


def grid(cells: Sequence[Sequence[tuple[Content, str]]]) -> Html:
    """Every throw of two dice: a row for each face of the first, and each cell's text and look."""
    head = tag("tr", tag("th"), (tag("th", die(face)) for face in range(1, len(cells[0]) + 1)))
    rows = (
        tag("tr", tag("th", die(face)), (tag(f"td.{look}", text) for text, look in line))
        for face, line in enumerate(cells, 1)
    )
    return tag("table.bl-grid", tag("tbody", head, rows))


def token(route: Sequence[tuple[float, float]], radius: float, pace: int) -> Html:
    """It stands on the route's last point, and walks there at `pace` milliseconds a step."""
    x, y = route[-1]
    return tag(
        "circle.bl-walker",
        r=radius,
        style=f"transform:translate({x:.1f}px,{y:.1f}px)",
        data_route=" ".join(f"{x:.1f},{y:.1f}" for x, y in route),
        data_pace=pace,
    )
