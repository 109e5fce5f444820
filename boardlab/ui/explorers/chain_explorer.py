"""Edit a small transition matrix, and watch a token walk by it."""

from collections import Counter
from typing import Any

import numpy as np
import pandas as pd
import traitlets

from boardlab._base.errors import BadInput, language, one_of, whole_number
from boardlab._base.text import Phrase
from boardlab.markov import Chain
from boardlab.markov.sampling import generator
from boardlab.plots import chains, chains_layout
from boardlab.plots.chains_text import chance, checked
from boardlab.ui.explorers.chain_explorer_draft import EXAMPLES, MAX_STATES, MAX_TEXT, Draft
from boardlab.widgets.base import Message, Widget, bundle, figure_json

MAX_STEPS_AT_ONCE = 1_000_000
_TRAIL = 14


class ChainExplorer(Widget):
    """Give it a chain of up to 8 states or an example's name. `chain` is the one now on show."""

    _esm = bundle("dom.js", "plot.js", "chain_explorer.js", "base.css", "chain_explorer.css")

    _texts = traitlets.Dict().tag(sync=True)
    _table = traitlets.Dict().tag(sync=True)
    _drawing = traitlets.Dict().tag(sync=True)
    _walked = traitlets.Dict().tag(sync=True)
    _chart = traitlets.Unicode("").tag(sync=True)

    _trail: list[int]

    def __init__(
        self, chain: Chain | str = "weather", lang: str = "en", seed: int | None = None
    ) -> None:
        say = language(lang)
        self._rng = generator(seed)
        if isinstance(chain, str):
            self._draft = Draft.example(one_of(chain, "example", EXAMPLES), say)
        else:
            self._draft = Draft.of(checked(chain), say)
        super().__init__(lang, _texts=say.section("markov.explorer"))
        self._edited()

    @property
    def chain(self) -> Chain:
        """While the table has a mistake, this raises the error that names it."""
        return self._draft.chain()

    @property
    def counts(self) -> "pd.Series[int]":
        """The token's arrivals in each state, since the last change."""
        names = self._draft.names
        return pd.Series([self._counts[at] for at in range(len(names))], names, name="count")

    def _on_cell(self, message: Message) -> None:
        row, column = self._position(message["row"]), self._position(message["column"])
        self._draft.cells[row][column] = str(message["text"])[:MAX_TEXT]
        self._edited(by_hand=True)

    def _on_name(self, message: Message) -> None:
        self._draft.names[self._position(message["row"])] = str(message["text"])[:MAX_TEXT].strip()
        self._edited(by_hand=True)

    def _on_add(self, _message: Message) -> None:
        self._draft.add_state()
        self._edited(by_hand=True)

    def _on_remove(self, _message: Message) -> None:
        self._draft.remove_state()
        self._edited(by_hand=True)

    def _on_scale(self, _message: Message) -> None:
        self._draft.scale_rows()
        self._edited(by_hand=True)

    def _on_example(self, message: Message) -> None:
        self._draft = Draft.example(one_of(message["name"], "example", EXAMPLES), self.say)
        self._edited()

    def _on_start(self, message: Message) -> None:
        self._draft.start = self._position(message["state"])
        self._edited()

    def _on_restart(self, _message: Message) -> None:
        self._edited()

    def _on_walk(self, message: Message) -> None:
        steps = whole_number(message["steps"], "steps", 1, MAX_STEPS_AT_ONCE)
        if self._numbered is None:  # A click that was on its way when the table went wrong.
            return
        path = self._numbered.walk(steps, self._trail[-1], int(self._rng.integers(2**63)))[1:]
        self._counts.update(path)
        self._trail = (self._trail + path[-_TRAIL:])[-_TRAIL:]
        self._show_walk()

    def _position(self, value: object) -> int:
        return whole_number(value, Phrase("markov.plot.state"), 0, len(self._draft.names) - 1)

    def _edited(self, by_hand: bool = False) -> None:
        """Counts under another matrix would mislead, so every change starts the walk again."""
        draft, problem = self._draft, ""
        if by_hand:
            draft.example_name = ""
        self._counts: Counter[int] = Counter()
        self._trail = [draft.start]
        self._numbered: Chain | None = None
        with self.hold_sync():
            try:
                chain = draft.chain()
            except BadInput as error:
                problem = self.say.show(error.message)
            else:
                self._numbered = Chain(chain.matrix().to_numpy())
                self._long_run = chain.long_run(draft.names[draft.start])
                self._drawing = self._drawn(chain) | {"facts": self._facts(chain)}
            self._table = {
                "names": list(draft.names),
                "cells": [list(row) for row in draft.cells],
                "sums": draft.sums(),
                "start": draft.start,
                "example": draft.example_name,
                "examples": list(EXAMPLES),
                "most": MAX_STATES,
                "problem": problem,
            }
            self._show_walk()

    def _show_walk(self) -> None:
        steps = self._counts.total()
        with self.hold_sync():
            self._walked = {
                "trail": self._trail,
                "steps": steps,
                "text": self.say("markov.explorer.steps", count=steps),
            }
            if self._numbered is not None:
                figure = chains.visits(self.counts, self._long_run, self.lang)
                self._chart = figure_json(figure.update_layout(height=230, yaxis_range=[0, 1.05]))

    def _drawn(self, chain: Chain) -> dict[str, Any]:
        matrix = chain.matrix().to_numpy()
        points = chains_layout.places(matrix)
        arrows = chains_layout.arrows(matrix, points)
        low, high = chains_layout.bounds(points, arrows)

        def on_page(points: chains_layout.Points) -> Any:
            return np.round((points - [low[0], high[1]]) * [1, -1], 1).tolist()

        return {
            "size": (high - low).round().tolist(),
            "radius": chains_layout.RADIUS,
            "labelled": len(arrows) <= chains_layout.MOST_LABELS,
            "names": chain.states,
            "places": on_page(points),
            "arrows": [
                arrow._asdict()
                | {part: on_page(getattr(arrow, part)) for part in ("line", "head", "label")}
                | {"text": chance(arrow.chance, self.say)}
                for arrow in arrows
            ],
        }

    def _facts(self, chain: Chain) -> list[str]:
        say, classes = self.say, chain.classes()
        start, closed = self._draft.names[self._draft.start], classes["states"][classes["closed"]]
        facts = [say("markov.fact.irreducible")] if len(classes) == 1 else []
        if absorbing := [states[0] for states in closed if len(states) == 1 and len(classes) > 1]:
            facts.append(say("markov.fact.absorbing", states=absorbing))
            if 0 < (mean := chain.first_passage(absorbing)[start]) < np.inf:
                facts.append(say("markov.fact.absorbed_in", steps=say.number(mean, 2)))
        elif transient := [
            state for states in classes["states"][~classes["closed"]] for state in states
        ]:
            facts.append(say("markov.fact.transient", states=transient))
        if len(closed) > 1:
            facts.append(say("markov.fact.several_closed", count=len(closed)))
        if (period := chain.period()) > 1:
            facts.append(say("markov.fact.periodic", period=period))
        elif len(closed) == 1 and not absorbing:
            facts.append(say("markov.fact.settles", steps=chain.mixing_time(0.01, start)))
        return facts
