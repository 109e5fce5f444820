"""The small drawings on the front page's tiles, as SVG paths in a square of 64."""

from typing import NamedTuple

from boardlab.ui.markup import Element, el


class _Drawing(NamedTuple):
    colour: str
    #: These paths are drawn in turn: filled white, as white lines, and as lines in the colour.
    shapes: str
    lines: str = ""
    details: str = ""


_DIE = _Drawing(
    "#0b66b0",
    "M20 14h24a6 6 0 0 1 6 6v24a6 6 0 0 1-6 6H20a6 6 0 0 1-6-6V20a6 6 0 0 1 6-6z",
    details="M23 23h1v1h-1zM40 23h1v1h-1zM31.5 31.5h1v1h-1zM23 40h1v1h-1zM40 40h1v1h-1z",
)
_DRAWINGS = {
    "monopoly": _Drawing(
        "#0a7a55",
        "M8 48V36l10-9 10 9v12zM32 48V24l12-11 12 11v24z",
        "M6 54h52",
        "M18 41v6M40 29h1M47 29h1M40 37h1M47 37h1",
    ),
    "firstflat": _Drawing(
        "#c2410c",
        "M16 20a4 4 0 0 1 4-4h24a4 4 0 0 1 4 4v10h4a4 4 0 0 1 4 4v12H8V34a4 4 0 0 1 4-4h4z",
        "M14 46v5M50 46v5",
        "M17 30v7h30v-7",
    ),
    "pig": _Drawing(
        "#be2a6b",
        "M32 15a20 19 0 1 0 .1 0zM12 10l15 7-12 11zM52 10l-15 7 12 11z",
        details="M24 28v1M40 28v1M28 35h8a5.5 5.5 0 0 1 0 11h-8a5.5 5.5 0 0 1 0-11z",
    ),
    "snakes": _Drawing(
        "#4d7c0f",
        "M48 8a6 5 0 1 0 .1 0z",
        "M8 55l5-45M22 55l5-45M13 18h12M11 32h13M10 46h12M47 14c-16 8 8 14 6 22s-22 6-14 19",
    ),
    "shutbox": _Drawing(
        "#8a5a14",
        "M9 14h13v28H9zM26 34h12v8H26zM42 14h13v28H42z",
        "M7 49h50",
        "M15.5 28h0M48.5 22h0M48.5 28h0M48.5 34h0",
    ),
    "redblack": _Drawing(
        "#b3261e",
        "M21 10c-9 0-14 11-8 18l10 12 10-12c6-7 1-18-7-18l-3 3z",
        "M44 27l10 14-10 14-10-14z",
    ),
    "lottery": _Drawing(
        "#7c3aad",
        "M8 18h48v9a5 5 0 0 0 0 10v9H8v-9a5 5 0 0 0 0-10z",
        details="M43 23v2M43 31v2M43 39v2M20 28h15M20 36h9",
    ),
    "position": _Drawing(
        "#0f766e",
        "M32 8a7 7 0 1 0 .1 0zM28 22h8l6 20H22z",
        "M10 50h44M10 44v12M25 50v6M39 50v6M54 44v12",
    ),
    "chain": _Drawing(
        "#0e7490",
        "M14 24a8 8 0 1 0 .1 0zM50 24a8 8 0 1 0 .1 0z",
        "M19 19c8-8 18-8 26 0h-7m7 0v-7M45 45c-8 8-18 8-26 0h7m-7 0v7",
    ),
    "rules": _Drawing(
        "#475569",
        "M22 12a6 6 0 1 0 .1 0zM44 26a6 6 0 1 0 .1 0zM28 40a6 6 0 1 0 .1 0z",
        "M10 18h44M10 32h44M10 46h44",
    ),
    "editor": _Drawing(
        "#4338ca", "M24 42l2-10 22-22 8 8-22 22z", "M30 13H11v40h40V35", "M43 15l8 8"
    ),
}


def picture(name: str) -> Element:
    """Returns the drawing of a game or lab. One that has none gets a die."""
    drawing = _DRAWINGS.get(name, _DIE)
    return el(
        "svg.bl-tile-picture",
        el("rect", width=64, height=64, rx=14, fill=drawing.colour),
        el("path", d=drawing.shapes, fill="#fff"),
        el("path", d=drawing.lines, stroke="#fff"),
        el("path", d=drawing.details, stroke=drawing.colour),
        viewBox="0 0 64 64",
        aria_hidden=True,
    )
