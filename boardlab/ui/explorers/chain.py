"""Edit a small transition matrix, and watch a token walk by it."""

import copy
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from boardlab._base.errors import BadInput, one_of, whole_number
from boardlab._base.text import Language, Phrase
from boardlab.markov import Chain
from boardlab.markov.questions import ArrayChain
from boardlab.markov.sampling import generator
from boardlab.plots.chains import state_bars
from boardlab.plots.chains_text import checked
from boardlab.ui.behaviours import chart, slot, timer
from boardlab.ui.explorers.chain_draft import EXAMPLES, MAX_STATES, MAX_TEXT, Draft
from boardlab.ui.explorers.chain_picture import Picture
from boardlab.ui.markup import Child, Element, button, el, row, select, text_field
from boardlab.ui.offloaded import Offloaded
from boardlab.ui.screen import Host, Screen, action

_WALKS = {"step": 1, "hundred": 100, "ten_thousand": 10_000}
_TRAIL = 14
_STEP_MS = 750


class ChainScreen(Screen):
    STYLES = (Path(__file__).with_suffix(".css"),)

    def __init__(self, host: Host, chain: Chain | str = "weather", seed: int | None = None) -> None:
        super().__init__(host)
        self._random = generator(seed)
        self._study = Offloaded(host, _study)
        self._playing = False
        if isinstance(chain, str):
            self.example(chain)
        else:
            self.draft = Draft.of(checked(chain), self.say)
            self.restart()

    @property
    def counts(self) -> dict[str, int]:
        return {name: self._counts[at] for at, name in enumerate(self._good.names)}

    @action
    def cell(self, at: tuple[int, int], value: str) -> None:
        self.draft.cells[self._state(at[0])][self._state(at[1])] = value[:MAX_TEXT]
        self._edited()

    @action
    def rename(self, at: int, value: str) -> None:
        self.draft.names[self._state(at)] = value[:MAX_TEXT].strip()
        self._edited()

    @action
    def reshape(self, how: str) -> None:
        ways = {"add": Draft.add_state, "remove": Draft.remove_state, "scale": Draft.scale_rows}
        ways[one_of(how, "how", ways)](self.draft)
        self._edited()

    @action
    def example(self, value: str) -> None:
        self.draft = Draft.example(one_of(value, "example", EXAMPLES), self.say)
        self.restart()

    @action
    def start(self, value: str) -> None:
        self.draft.start = int(one_of(value, "start", [*map(str, range(len(self.draft.names)))]))
        self.restart()

    @action
    def restart(self) -> None:
        """Counts under another matrix would mislead, so every change starts the walk again."""
        self._problem: Phrase | str = ""
        self._playing = False
        try:
            self._numbered = Chain(self.draft.chain().arrays.matrix())
            self._good = copy.deepcopy(self.draft)
        except BadInput as error:
            self._problem = error.message
        self._counts: Counter[int] = Counter()
        self._trail = [self._good.start]
        self._hopped = False

    @action
    def play(self, on: bool) -> None:
        self._playing = on and not self._problem
        self.walk(int(on))

    @action
    def walk(self, steps: int, after: int | None = None) -> None:
        """`after` is the count that the timer saw: two views of one walk ask for each step once."""
        whole_number(steps, "steps", 0, max(_WALKS.values()))
        if steps and not self._problem and after in (None, self._counts.total()):
            seed = int(self._random.integers(2**63))
            path = self._numbered.walk(steps, self._trail[-1], seed)[1:]
            self._counts.update(path)
            self._trail, self._hopped = (self._trail + path)[-_TRAIL:], steps == 1

    def _state(self, value: int) -> int:
        return whole_number(value, Phrase("markov.plot.state"), 0, len(self.draft.names) - 1)

    def _edited(self) -> None:
        self.draft.example_name = ""
        self.restart()

    def _text(self, key: str, /, **values: object) -> str:
        return self.say(f"markov.explorer.{key}", **values)

    def parts(self) -> Mapping[str, Child]:
        problem = el("div.bl-chain-problem", self.say.show(self._problem), role="status")
        editing = el("div.bl-chain-side", self._choices(), self._matrix(), self._edits(), problem)
        walking = el("div.bl-chain-side", self._buttons(), slot("picture"), self._progress())
        return {"page": el("div.bl-chain", editing, walking, slot("figures"), slot("chart"))}

    def slow_parts(self) -> Mapping[str, Child]:
        studied = self._study(self._good, self.viewer.lang)
        if studied is None or list(studied[1]) != self._good.names:
            return {}
        picture, long_run, facts = studied
        seen = [count / max(1, self._counts.total()) for count in self.counts.values()]
        plot = state_bars(list(long_run), seen, list(long_run.values()), "observed", self.say)
        notes = [self._text("stale")] if self._problem else facts
        listed = el("ul", (el("li", fact) for fact in notes))
        return {
            "picture": picture.drawn(self._trail, self._hopped and self._counts.total(), self.say),
            "figures": el("div.bl-chain-side", listed, self._shares(long_run)),
            "chart": chart(plot.set(height=230, yaxis={"range": [0, 1.05]})),
        }

    def _choices(self) -> Element:
        examples = {name: self._text(f"examples.{name}") for name in EXAMPLES}
        own = {} if self.draft.example_name else {"": self._text("own")}
        lists: dict[str, tuple[object, dict[Any, str]]] = {
            "example": (self.draft.example_name, own | examples),
            "start": (self.draft.start, dict(enumerate(self.draft.names))),
        }
        return row(
            el("label", self._text(name), " ", select(name, *shown, live={"type": name}))
            for name, shown in lists.items()
        )

    def _matrix(self) -> Element:
        names, cells = self.draft.names, self.draft.cells

        def field(kind: str, at: object, text: str, label: str) -> Element:
            live = {"type": kind, "at": at}
            return text_field(f"{kind} {at}", text, live=live, maxlength=MAX_TEXT, aria_label=label)

        def line(at: int, total: str, right: bool) -> Iterator[Element]:
            label = f"{self._text('state_name')} {at + 1}"
            yield el("th", field("rename", at, names[at], label), scope="row")
            for to, text in enumerate(cells[at]):
                yield el("td", field("cell", (at, to), text, f"{names[at]} → {names[to]}"))
            sign = "✓" if right else "≠ 1"
            yield el("td.bl-chain-sum", f"{total} {sign}", data_wrong=not right)

        heads = (el("th", name, scope="col") for name in (*names, self._text("sum")))
        head = el("tr", el("td.bl-muted", self._text("corner")), heads)
        lines = (el("tr", line(at, *total)) for at, total in enumerate(self.draft.sums()))
        return el("div", el("table.bl-chain-table", el("tbody", head, lines)), data_scrolls=True)

    def _edits(self) -> Iterator[Element]:
        size = len(self.draft.names)
        summed = all(right for _, right in self.draft.sums())
        barred = {"add": size >= MAX_STATES, "remove": size <= 1, "scale": summed}
        yield el("div.bl-muted", self._text("help"))
        yield row(
            button(self._text(how), {"type": "reshape", "how": how}, disabled=disabled)
            for how, disabled in barred.items()
        )

    def _buttons(self) -> Element:
        playing, step = self._playing, {"type": "walk", "steps": 1, "after": self._counts.total()}
        sent: dict[str, dict[str, object]] = {
            "pause" if playing else "play": {"type": "play", "on": not playing},
            **{name: {"type": "walk", "steps": steps} for name, steps in _WALKS.items()},
            "restart": {"type": "restart"},
        }
        buttons = (
            button(self._text(name), send, not at, disabled=bool(self._problem), data_repeats=True)
            for at, (name, send) in enumerate(sent.items())
        )
        return row(buttons, playing and timer(_STEP_MS, step))

    def _progress(self) -> Element:
        steps = self._counts.total()
        trail = ["…"] * (steps >= _TRAIL) + [self._good.names[state] for state in self._trail]
        count = el("b.bl-chain-count", self._text("steps", count=steps))
        way = el("span.bl-muted.bl-chain-trail", steps > 0 and " → ".join(trail))
        return el("div.bl-chain-progress", count, " ", way)

    def _shares(self, long_run: dict[str, float]) -> Element:
        say, steps = self.say, self._counts.total()
        head = el("tr", (el("th", self._text(key)) for key in ("state", "long_run", "walked")))
        lines = (
            el(
                "tr",
                el("th", str(name), scope="row"),
                el("td", say.percent(share, 2)),
                el("td", say.percent(self._counts[at] / steps, 2) if steps else "–"),
            )
            for at, (name, share) in enumerate(long_run.items())
        )
        return el("table.bl-chain-shares", el("tbody", head, lines))


def _study(draft: Draft, lang: str) -> tuple[Picture, dict[str, float], list[str]]:
    chain, start = draft.chain(), draft.names[draft.start]
    long_run = chain.arrays.by_state(chain.arrays.long_run(start))
    return Picture(chain), long_run, _facts(chain.arrays, start, Language(lang))


def _facts(chain: ArrayChain, start: str, say: Language) -> list[str]:
    classes = chain.classes()
    closed = [each.states for each in classes if each.closed]
    facts = [say("markov.fact.irreducible")] if len(classes) == 1 else []
    if absorbing := [states[0] for states in closed if len(states) == 1 and len(classes) > 1]:
        facts.append(say("markov.fact.absorbing", states=absorbing))
        if 0 < (mean := chain.first_passage(absorbing)[chain.position(start)]) < np.inf:
            facts.append(say("markov.fact.absorbed_in", steps=say.number(mean, 2)))
    elif transient := [one for each in classes if not each.closed for one in each.states]:
        facts.append(say("markov.fact.transient", states=transient))
    if len(closed) > 1:
        facts.append(say("markov.fact.several_closed", count=len(closed)))
    if (period := chain.period()) > 1:
        facts.append(say("markov.fact.periodic", period=period))
    elif len(closed) == 1 and not absorbing:
        facts.append(say("markov.fact.settles", steps=chain.mixing_time(0.01, start)))
    return facts
