"""`boardlab.save_picture`: a picture as an SVG, PNG or PDF file."""

import re
from pathlib import Path

from boardlab._base.errors import BadInput, language
from boardlab._base.files import FilePath, as_path, write_atomically
from boardlab._base.text import Phrase
from boardlab.engine.distribution import Distribution
from boardlab.markov import Chain
from boardlab.plots.chains_graph import graph
from boardlab.plots.svg.chart import chart_picture
from boardlab.plots.svg.shapes import Picture
from boardlab.ui.pictures.games import picture_of

_ENDINGS = (".svg", ".png", ".pdf")
#: A picture 680 pixels wide is then 17 cm at 300 dots an inch, and fits A4 and Letter paper.
_PIXELS_A_UNIT, _DOTS_AN_INCH, _POINTS_AN_INCH = 3, 300, 72


def save_picture(thing: object, path: FilePath, lang: str = "en") -> Path:
    """Write a picture to a file whose name ends in .svg, .png or .pdf, and return its path.

    thing: a game, its `view` or its `board`, a `heat_map`, a `Chain`, a distribution, a chart, or
        a widget that shows some of these.
    lang: "en" or "hu", for what has no language yet.
    """
    target = as_path(path)
    ending = target.suffix.lower()
    if ending not in _ENDINGS:
        raise BadInput(Phrase("pictures.ending", known=_ENDINGS, file=target.name))
    svg = _svg_of(thing, language(lang).code)
    write_atomically(target, svg.encode() if ending == ".svg" else _converted(svg, ending))
    return target


def _svg_of(thing: object, lang: str) -> str:
    if isinstance(thing, Chain):
        thing = graph(thing, lang=lang)
    is_dict = isinstance(thing, dict) and not isinstance(thing, Distribution) and "data" in thing
    if is_dict or hasattr(thing, "to_ordered_dict"):
        return chart_picture(thing).svg
    picture = thing if isinstance(thing, Picture) else picture_of(thing, lang)
    svg: str | None = getattr(picture or thing, "_repr_svg_", lambda: None)()
    if not svg:
        raise BadInput(Phrase("pictures.no_picture", got=type(thing).__name__))
    return svg


def _converted(svg: str, ending: str) -> bytes:
    # The import is late, as only these two formats need this large library.
    import vl_convert

    points_a_unit = _PIXELS_A_UNIT * _POINTS_AN_INCH / _DOTS_AN_INCH
    if ending == ".pdf":
        # A page takes its size in points from the first width and height.
        size = r'(?<= )(width|height)="([\d.]+)"'
        scaled = re.sub(size, lambda m: f'{m[1]}="{float(m[2]) * points_a_unit:g}"', svg, count=2)
        return vl_convert.svg_to_pdf(scaled)
    return vl_convert.svg_to_png(svg, scale=points_a_unit, ppi=_DOTS_AN_INCH)
