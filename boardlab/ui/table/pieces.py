"""The players' tokens and the dice."""

from collections.abc import Sequence
from functools import cache, lru_cache

from boardlab.plots.theme import PLAYERS
from boardlab.ui.markup import Element, el
from boardlab.ui.table.icons import ICONS

#: By seat, in a box of ±12: star, heart, bolt, moon, crown, gem, drop, peak, cross, hourglass.
_EMBLEMS = (
    "M0-12 3.5-4.5 11.5-3.7 5.5 1.8 7.2 9.7 0 5.6-7.2 9.7-5.5 1.8-11.5-3.7-3.5-4.5z",
    "M0 11C-18-2-8-15 0-5 8-15 18-2 0 11z",
    "M4-13-8 2h6L-4 13 8-3H2z",
    "M2-11A11 11 0 1 0 11 3 8 8 0 0 1 2-11z",
    "M-10 8-12-7-5-1 0-10 5-1 12-7 10 8z",
    "M0-12 10 0 0 12-10 0z",
    "M0-13C12 2 8 11 0 11S-12 2 0-13z",
    "M0-12 11 8h-22z",
    "M-4-11h8v7h7v8H4v7h-8V4h-7v-8h7z",
    "M-9-10H9L2 0l7 10H-9l7-10z",
)
_PIPS = {
    1: (4,),
    2: (2, 6),
    3: (2, 4, 6),
    4: (0, 2, 6, 8),
    5: (0, 2, 4, 6, 8),
    6: (0, 2, 3, 5, 6, 8),
}


@cache
def token(seat: int) -> list[Element]:
    """A disc of radius 19 about the origin. Its emblem tells it apart without its colour."""
    return [el("circle.bl-disc", r=19, fill=PLAYERS[seat]), emblem(seat)]


def walking_token(
    seat: int,
    at: tuple[float, float],
    via: Sequence[tuple[float, float]] = (),
    key: object = None,
    active: bool = False,
) -> Element:
    """A token on a board. Whenever the key changes, it hops to its place by way of `via`."""
    return el(
        "g.bl-token.bl-active" if active else "g.bl-token",
        token(seat),
        style=f"transform:translate({at[0]:.1f}px,{at[1]:.1f}px)",
        does="walk",
        props=[at, via, key],
        key=seat,
    )


def emblem(seat: int, **attributes: object) -> Element:
    return el("path.bl-emblem", d=_EMBLEMS[seat], **attributes)


@cache
def badge(seat: int) -> Element:
    """A token to stand in a line of text."""
    return el("svg.bl-badge", token(seat), viewBox="-21 -21 42 42", aria_hidden=True)


def sign(icon: str, meaning: str) -> Element:
    """A small drawing beside a name, where a word would leave no room for the name."""
    drawing = el("title", meaning), el("path", d=ICONS[icon])
    return el("svg.bl-sign", drawing, viewBox="-18 -18 36 36", role="img")


def dice(faces: Sequence[int], key: object) -> Element:
    """They tumble whenever the key changes."""
    label = " + ".join(map(str, faces))
    return el(
        "span.bl-dice", map(_die, faces, range(len(faces))), key=key, role="img", aria_label=label
    )


@lru_cache(maxsize=600)
def _die(face: int, place: int) -> Element:
    pips = [
        el("circle", cx=14 + 16 * (pip % 3), cy=14 + 16 * (pip // 3), r=5.2)
        for pip in _PIPS.get(face, ())
    ]
    number = el("text", str(face), x=30, y=40, font_size=28, text_anchor="middle")
    return el(
        "svg.bl-die",
        el("rect", x=1, y=1, width=58, height=58, rx=11),
        pips or number,
        viewBox="0 0 60 60",
        style=f"--bl-nth:{place}",
    )
