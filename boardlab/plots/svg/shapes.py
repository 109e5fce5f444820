"""Pieces of SVG as text, and the picture that they make."""

import re
from collections.abc import Iterable, Mapping, Sequence
from html import escape, unescape
from typing import NamedTuple

INK, MUTED, GRID = "#1c2128", "#59626e", "#e0e3e8"
FONT_SIZE = 12
#: A letter's mean width, as a share of the font's size.
_LETTER = 0.56
_FONTS = "Arial, Helvetica, 'Liberation Sans', sans-serif"
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class Picture(NamedTuple):
    """A drawing on white that needs no stylesheet or script. A notebook shows it."""

    width: float
    height: float
    title: str
    body: str
    #: The size that it is shown at, as a share of its own units.
    scale: float = 1

    @property
    def svg(self) -> str:
        return tag(
            "svg",
            tag("title", as_text(self.title)),
            tag("rect", width=self.width, height=self.height, fill="#fff"),
            self.body,
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {self.width:g} {self.height:g}",
            width=round(self.width * self.scale),
            height=round(self.height * self.scale),
            font_family=_FONTS,
            role="img",
        )

    def _repr_svg_(self) -> str:
        return self.svg

    def __repr__(self) -> str:
        return f"<Picture: {self.title}>"


def stacked(pictures: Sequence[Picture]) -> Picture:
    """Returns one picture with these below each other."""
    top, placed = 0.0, []
    for picture in pictures:
        place = f"translate(0 {top:g}) scale({picture.scale:g})"
        placed.append(tag("g", picture.body, transform=place))
        top += picture.height * picture.scale + 8
    width = max(picture.width * picture.scale for picture in pictures)
    return Picture(width, top - 8, pictures[0].title, "".join(placed))


def tag(name: str, /, *children: str, **attributes: object) -> str:
    """The children are SVG already. An attribute that is None is left out."""
    given = "".join(
        f' {key.replace("_", "-")}="{_value(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return f"<{name}{given}>{''.join(children)}</{name}>" if children else f"<{name}{given}/>"


def as_text(words: str) -> str:
    return escape(_NOT_IN_XML.sub(" ", words))


def text(
    words: str, x: float, y: float, anchor: str = "middle", turn: int = 0, **look: object
) -> str:
    """Lines of text whose middle is at `y`, turned about that point by so many degrees."""
    lines, look = words.split("\n"), {"font_size": FONT_SIZE, "fill": INK} | look
    size = float(str(look["font_size"]))
    top = y + size * (0.35 - 0.6 * (len(lines) - 1))
    look["transform"] = f"rotate({turn} {x:.1f} {y:.1f})" if turn else None
    return "".join(
        tag("text", as_text(line), x=x, y=top + 1.2 * size * row, text_anchor=anchor, **look)
        for row, line in enumerate(lines)
        if line
    )


def line(points: Iterable[tuple[float, float]]) -> str:
    """Returns the `d` of a path through the points."""
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)


def text_width(words: str, size: float = FONT_SIZE) -> float:
    return _LETTER * size * max(map(len, words.split("\n")))


def shown(markup: object) -> str:
    """Returns the text that plotly shows for its markup, or for a title."""
    words = markup.get("text") if isinstance(markup, Mapping) else markup
    lines = re.split(r"<br ?/?>", "" if words is None else str(words))
    return "\n".join(unescape(re.sub(r"</?[a-zA-Z][^<>]*>", "", line)) for line in lines)


def _value(value: object) -> str:
    return f"{round(value, 2):g}" if isinstance(value, float) else as_text(str(value))
