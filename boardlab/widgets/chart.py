"""A plotly figure that can be swapped for another without a flicker."""

from typing import Any

import traitlets

from boardlab._errors import BadInput
from boardlab._text import Phrase
from boardlab.widgets.base import Widget, bundle, figure_json


class Chart(Widget):
    """Draws a plotly figure in the page's theme, as wide as its box. `show` draws another."""

    _esm = bundle("dom.js", "plot.js", "chart.js", "base.css")

    _drawn = traitlets.Unicode("").tag(sync=True)

    def __init__(self, figure: Any = None, lang: str = "en", **traits: Any) -> None:
        super().__init__(lang, _drawn=_checked_json(figure), **traits)
        self.figure = figure

    def show(self, figure: Any) -> None:
        """Draw this figure in place of the last one; `None` leaves the chart empty."""
        self._drawn = _checked_json(figure)
        self.figure = figure


def _checked_json(figure: Any) -> str:
    if figure is None:
        return ""
    if not (isinstance(figure, dict) or hasattr(figure, "to_ordered_dict")):
        raise BadInput(Phrase("base.not_a_figure", got=type(figure).__name__))
    return figure_json(figure)
