"""A small chain as circles and arrows, with a token that hops along them."""

from collections.abc import Iterable, Iterator, Sequence

from boardlab._base.text import Language
from boardlab.markov import Chain
from boardlab.plots import chains_layout as layout
from boardlab.plots.chains_text import chance
from boardlab.ui.markup import Element, el


class Picture:
    def __init__(self, chain: Chain) -> None:
        matrix = chain.arrays.matrix()
        self._names = list(map(str, chain.states))
        self._places = layout.places(matrix)
        self._arrows = layout.arrows(matrix, self._places)
        self._low, self._high = layout.bounds(self._places, self._arrows)

    def drawn(self, trail: Sequence[int], hop: int, say: Language) -> Element:
        """The token stands at the trail's end. It hops there whenever `hop` is a new number."""
        width, height = (self._high - self._low).round().tolist()
        return el(
            "svg.bl-chain-picture",
            self._lines(tuple(trail[-2:]), say),
            (self._circle(state, say) for state in range(len(self._names))),
            self._token(trail, hop),
            viewBox=f"0 0 {width} {height}",
            style=f"max-height: {min(1.15 * height, 400):.0f}px",
            role="img",
            aria_label=say("markov.explorer.picture"),
        )

    def _on_page(self, point: layout.Points) -> tuple[float, float]:
        return round(float(point[0] - self._low[0]), 1), round(float(self._high[1] - point[1]), 1)

    def _points(self, points: Iterable[layout.Points]) -> str:
        return " ".join("{},{}".format(*self._on_page(point)) for point in points)

    def _lines(self, taken: tuple[int, ...], say: Language) -> Iterator[Element]:
        for arrow in self._arrows:
            line = el(
                "polyline", points=self._points(arrow.line), stroke_width=1 + 3 * arrow.chance
            )
            head = el("polygon", points=self._points(arrow.head))
            yield el(
                "g.bl-chain-arrow", line, head, data_taken=taken == (arrow.source, arrow.target)
            )
        if len(self._arrows) <= layout.MOST_LABELS:
            for arrow in self._arrows:
                x, y = self._on_page(arrow.label)
                yield el("text.bl-chain-chance", chance(arrow.chance, say), x=x, y=y)

    def _circle(self, state: int, say: Language) -> Element:
        name, (x, y) = self._names[state], self._on_page(self._places[state])
        shown = f"{name[:9]}…" if len(name) > 10 else name
        return el(
            "g.bl-chain-state",
            el("title", f"{name}: {say('markov.explorer.start_here')}"),
            el("circle", cx=x, cy=y, r=layout.RADIUS),
            el("text", shown, x=x, y=y, font_size=min(15.0, 95 / len(shown))),
            send={"type": "start", "value": str(state)},
        )

    def _token(self, trail: Sequence[int], hop: int) -> Element:
        seats = self._places[list(trail[-2:])] + (0, 0.62 * layout.RADIUS)
        taken = (arrow.line for arrow in self._arrows if [arrow.source, arrow.target] == trail[-2:])
        way = [seats[0], *next(taken, ()), seats[-1]] if hop else [seats[-1] - (0, 1), seats[-1]]
        style = f"offset-path: path('M{self._points(way)}')"
        return el("circle.bl-chain-token", r=9, style=style, key=hop, data_state=trail[-1])
