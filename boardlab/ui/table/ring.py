"""Where the squares of a board of any length lie, and the drawing that all boards share."""

import textwrap
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from boardlab.ui.markup import Child, Element, el

WIDTH, HEIGHT = 1000, 940
_CORNER = (140, 128)
#: A letter's mean width, as a share of the font's size.
_LETTER = 0.57
#: On a long board, squares thinner than this get their words sideways, and no price.
THIN = 42
#: A line is squeezed to no less than this share of its width, and then cut short.
_SQUEEZE = 0.55


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def rect(self, classes: str = "", **attributes: object) -> Element:
        x, y, width, height = self
        return el(f"rect.{classes}", x=x, y=y, width=width, height=height, **attributes)

    def cut(self, edge: str, depth: float) -> tuple["Box", "Box"]:
        """A strip along the "top", "bottom", "left" or "right" edge, and the rest."""
        x, y, width, height = self
        low, narrow = height - depth, width - depth
        return {
            "top": (Box(x, y, width, depth), Box(x, y + depth, width, low)),
            "bottom": (Box(x, y + low, width, depth), Box(x, y, width, low)),
            "left": (Box(x, y, depth, height), Box(x + depth, y, narrow, height)),
            "right": (Box(x + narrow, y, depth, height), Box(x, y, narrow, height)),
        }[edge]


class Cell(NamedTuple):
    box: Box
    #: The edges that face the middle of the board and away from it.
    inner: str
    outer: str
    corner: bool


class Ring:
    """Squares clockwise from the bottom right, of which a share lie `along` top and bottom."""

    def __init__(self, squares: int, along: float = 1 / 2) -> None:
        across, down = _CORNER
        self.middle = Box(across, down, WIDTH - 2 * across, HEIGHT - 2 * down)
        #: The style that fits an element, laid over the frame, to the middle.
        self.inset = f"inset:{down / HEIGHT:.2%} {across / WIDTH:.2%}"
        self.cells: list[Cell] = []
        right, bottom = WIDTH - across, HEIGHT - down
        corners = ((right, bottom), (0, bottom), (0, 0), (right, 0))
        edges = (("top", "bottom"), ("right", "left"), ("bottom", "top"), ("left", "right"))
        half, odd = divmod(squares - 4, 2)
        lying = round(half * along)
        counts = (lying + odd, half - lying, lying, half - lying)
        for side, (corner, (inner, outer)) in enumerate(zip(corners, edges, strict=True)):
            self.cells.append(Cell(Box(*corner, across, down), inner, outer, True))
            count = counts[side]
            for step in range(count):
                wide, high = self.middle.width / count, self.middle.height / count
                box = (
                    Box(right - (step + 1) * wide, bottom, wide, down),
                    Box(0, bottom - (step + 1) * high, across, high),
                    Box(across + step * wide, 0, wide, down),
                    Box(right, down + step * high, across, high),
                )[side]
                self.cells.append(Cell(box, inner, outer, False))

    def frame(self, label: str, *layers: Child) -> Element:
        return el("svg", layers, viewBox=f"0 0 {WIDTH} {HEIGHT}", role="group", aria_label=label)

    def shade(self, strengths: Mapping[int, float], labels: Mapping[int, str]) -> list[Element]:
        """A heat map: each square tinted by a strength from 0 to 1, with its figure on it."""
        return [
            shape
            for square, strength in strengths.items()
            for shape in _shaded(self.cells[square].box, round(0.66 * strength, 2), labels[square])
        ]


@lru_cache(maxsize=2_000)
def _shaded(box: Box, opacity: float, label: str) -> list[Element]:
    x, y = box.centre[0], box.y + (box.height - 12 if box.y else 12)
    width = min(box.width - 4, 14 + 10.5 * len(label))
    pill = Box(x - width / 2, y - 11, width, 22)
    if box.width < THIN:
        thick = min(22, box.width - 2)
        pill = Box(x - thick / 2, y - 57 if box.y else y - 11, thick, 68)
    return [
        box.rect("bl-heat", opacity=opacity),
        pill.rect("bl-pill", rx=11),
        caption(label, pill, 17, "bl-pill-text"),
    ]


@lru_cache(maxsize=64)
def ring_of(squares: int, along: float = 1 / 2) -> Ring:
    """Returns the one ring of this shape, which all tables share."""
    return Ring(squares, along)


def way_to(square: int, steps: int, ring_size: int) -> list[int]:
    """The places on the ring that a move of these steps passes, up to where it ends."""
    way = 1 if steps > 0 else -1
    return [
        (square - way * left) % ring_size for left in reversed(range(min(abs(steps), ring_size)))
    ]


def icon(path: str, box: Box, classes: str = "bl-icon") -> Element:
    """A line drawing, made in a box of ±16, as large as fits."""
    x, y = box.centre
    scale = min(box.width, box.height) / 42
    return el(f"path.{classes}", d=path, transform=f"translate({x:.1f} {y:.1f}) scale({scale:.2f})")


@lru_cache(maxsize=2_000)
def caption(text: str, box: Box, size: float, classes: str = "") -> Element:
    """Text centred in a box: wrapped, then made smaller or squeezed until it fits."""
    if box.width < THIN and box.height > 1.4 * box.width and len(text) > 3:
        x, y = box.centre
        lying = Box(x - box.height / 2, y - box.width / 2, box.height, box.width)
        turned = caption(text, lying, min(size, box.width * 0.8), classes)
        return el("g", turned, transform=f"rotate(-90 {x:.1f} {y:.1f})")
    room, letter = max(box.width - 6, 4), _LETTER * (1.15 if "strong" in classes else 1)
    for scale in (1, 0.88, 0.76):
        letters = max(1, round(room / (letter * size * scale)))
        lines = textwrap.wrap(text[:80], letters, break_long_words=False)
        if len(lines) * size * scale * 1.08 <= box.height or len(lines) < 2:
            break
    size *= scale
    most = max(1, int(box.height / (size * 1.05)))
    lines = lines if len(lines) <= most else [*lines[: most - 1], " ".join(lines[most - 1 :])]
    longest = max(4, int(room / (letter * size * _SQUEEZE)))
    lines = [line if len(line) <= longest else line[: longest - 1] + "…" for line in lines]
    x, y = box.centre
    return el(
        f"text.{classes}",
        (
            el(
                "tspan",
                line,
                x=x,
                y=y + (number - (len(lines) - 1) / 2) * size * 1.08 + size * 0.35,
                **(_squeezed(room) if len(line) * letter * size > room else {}),
            )
            for number, line in enumerate(lines)
        ),
        font_size=float(size),
    )


def _squeezed(room: float) -> dict[str, object]:
    return {"textLength": room, "lengthAdjust": "spacingAndGlyphs"}
