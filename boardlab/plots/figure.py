"""The plotly figure that public functions give."""

from contextlib import suppress
from typing import Any

import plotly.graph_objects as go

from boardlab._base.errors import BadInput
from boardlab.plots.svg.chart import chart_picture


class Figure(go.Figure):  # type: ignore[misc]
    """In a notebook it also leaves an SVG, which shows where plotly's script cannot be had."""

    def _repr_svg_(self) -> str | None:
        with suppress(BadInput):
            return chart_picture(self).svg
        return None

    def _ipython_display_(self) -> None:
        self.show()

    def show(self, *arguments: Any, **options: Any) -> None:
        import plotly.io

        if arguments or options or "plotly_mimetype" not in (plotly.io.renderers.default or ""):
            return super().show(*arguments, **options)  # type: ignore[no-any-return]
        from IPython.display import display

        svg = self._repr_svg_()
        display(self._repr_mimebundle_() | ({"image/svg+xml": svg} if svg else {}), raw=True)
        return None
