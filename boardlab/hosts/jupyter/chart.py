"""A plotly figure that can be swapped for another without a flicker."""

from collections.abc import Mapping
from typing import Any

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.hosts.jupyter.host import ScreenWidget
from boardlab.ui.behaviours import chart
from boardlab.ui.markup import Child
from boardlab.ui.screen import Host, Screen


class ChartScreen(Screen):
    def __init__(self, host: Host, figure: Any) -> None:
        super().__init__(host)
        self.drawn = _checked_chart(figure)

    def parts(self) -> Mapping[str, Child]:
        return {"page": self.drawn}


class Chart(ScreenWidget[ChartScreen]):
    """Draws a plotly figure in the page's theme, as wide as its box. `show` draws another."""

    def __init__(self, figure: Any = None, lang: str = "en", **traits: Any) -> None:
        super().__init__(lambda host: ChartScreen(host, figure), lang, **traits)
        self.figure = figure

    def show(self, figure: Any) -> None:
        """Draw this figure in place of the last one; `None` leaves the chart empty."""
        self.screen.drawn, self.figure = _checked_chart(figure), figure
        self.screen.host.redraw()


def _checked_chart(figure: Any) -> Child:
    if not (figure is None or isinstance(figure, dict) or hasattr(figure, "to_ordered_dict")):
        raise BadInput(Phrase("base.not_a_figure", got=type(figure).__name__))
    return chart(figure)
