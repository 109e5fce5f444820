"""The lesson as a pupil has it on a phone, in a class whose other pairs are simulated."""

import secrets
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from boardlab._base.store import Stored
from boardlab.lesson.activity import PAIRS, Activity, Counts
from boardlab.lesson.editor.effect import Effect
from boardlab.lesson.editor.form import Form
from boardlab.lesson.editor.review import SEAT
from boardlab.lesson.school import SchoolSession
from boardlab.lesson.steps import STEPS
from boardlab.lesson.steps.navigation import step_with_navigation
from boardlab.ui.markup import Child, button, el
from boardlab.ui.panels import PanelScreen, card
from boardlab.ui.screen import Host, action

STYLES = (*PanelScreen.STYLES, Path(__file__).with_name("editor.css"))

_WIDTH, _HEIGHT, _COLUMNS = 400, 90, 50


class _Unsaved:
    """A `Store` that lasts as long as the preview."""

    def __init__(self) -> None:
        self._kept: dict[str, bytes] = {}
        self.read, self.write, self.delete = self._kept.get, self._kept.__setitem__, self._kept.pop

    def entries(self, folder: str) -> list[Stored]:
        return []


class _SimulatedClass:
    """A `Classroom` in which every step is open."""

    model_revealed, self_paced = False, True

    def __init__(self, lesson: Activity, pairs: int, seed: int, store: _Unsaved) -> None:
        self._others = [lesson.sample(seed + seat) for seat in range(pairs - 1)]
        self.session = SchoolSession(lesson, store, self)  # type: ignore[arg-type]
        self.session.join("Anna", SEAT)

    def is_open(self, step: str) -> bool:
        return True

    def counts(self) -> Sequence[Counts]:
        return [self.session.counts, *self._others]


class Preview(PanelScreen):
    STYLES = STYLES

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._shown: tuple[Activity, Effect | None] | None = None
        self._session: SchoolSession | None = None
        self._step = self._followed = "predict"
        self._start()

    def show(self, lesson: Activity, effect: Effect | None, step: str) -> None:
        """The pupil's work stays through a rewording. A new `step` starts it afresh there."""
        if step != self._followed:
            self._step = self._followed = step
            self._start()
        if self._shown != (lesson, effect):
            self._shown, self._session = (lesson, effect), None

    @action
    def go(self, step: str) -> None:
        self._step = step

    @action
    def restart(self) -> None:
        self._step = "predict"
        self._start()

    def parts(self) -> Mapping[str, Child]:
        if self._shown is None:
            return {"page": None}
        say, (lesson, effect) = self.say, self._shown
        if self._session is None:
            pairs = effect.pairs if effect else PAIRS
            self._session = _SimulatedClass(lesson, pairs, self._seed, self._store).session
        step = self._step if self._step in lesson.steps else "predict"
        _catch_up(self._session, step, effect and effect.guess)
        work = self.nest(
            "work", partial(STEPS[step], self.host, self._session), (step, self._session)
        )
        steps = step_with_navigation(say, lesson, step, lesson.steps, work, {"type": "go"})
        phone = el("div.bl-handset", el("h3", lesson.title(say.code)), el("main", steps))
        again = button(say("writing.preview.again"), {"type": "restart"}, data_small=True)
        caption = el("div.bl-head", el("span.bl-muted", say("writing.preview.caption")), again)
        return {"page": el("div.bl-preview", caption, phone)}

    def _start(self) -> None:
        self._store, self._seed = _Unsaved(), secrets.randbits(48)
        self._session = None


def _catch_up(session: SchoolSession, step: str, guess: float | None) -> None:
    """Do for the pupil what must be done before a step."""
    lesson = session.activity
    before = lesson.steps[: lesson.steps.index(step)]
    if before and not session.gate_open:
        session.lock((lesson.least + lesson.most) / 2 if guess is None else guess)
    if "play" in before and not session.tries:
        # Only a lesson's own Python offers choices that change from try to try.
        at_once = 1 if lesson.source.python else lesson.tries
        while session.tries_left:
            session.play(lesson.choices(session.tries)[0], times=at_once)
    if step in (*lesson.after_model, "model") and not session.model_shown:
        session.show_model()


def class_form(form: Form, lesson: Activity | None) -> Child:
    words, effect = form.words, form.review.effect
    sizes = el(
        "div.bl-fields",
        form.line(words("effect.pairs"), "pairs", look="short", inputmode="numeric"),
        form.line(words("experiment.tries"), "tries", look="short", inputmode="numeric"),
    )
    is_a_chance = lesson is None or lesson.unit == "share"
    example = words("example.guess") if is_a_chance else ""
    guess = form.formula(words("effect.guess"), "prediction", "guess", example=example)
    shown = [_histogram(form, lesson, effect), verdict(form, effect)] if lesson and effect else None
    problems = [form.problems("pairs"), form.problems("tries")]
    return [card(words("effect.title"), sizes, problems, guess, shown), form.help("preview.help")]


def verdict(form: Form, effect: Effect) -> Child:
    look = "p.bl-warning" if effect.is_weak else "p.bl-fine"
    return el(look, form.say.show(effect.verdict), role="status")


def _histogram(form: Form, lesson: Activity, effect: Effect) -> Child:
    marks = {"truth": effect.truth} | ({} if effect.guess is None else {"guess": effect.guess})
    every = [*effect.estimates, *marks.values()]
    margin = (max(every) - min(every)) / 8 or 1
    low, span = min(every) - margin, max(every) - min(every) + 2 * margin
    counts = [0] * _COLUMNS
    for estimate in effect.estimates:
        counts[int(_COLUMNS * (estimate - low) / span)] += 1
    unit, width = (_HEIGHT - 5) / max(*counts, 1), _WIDTH / _COLUMNS
    bars = (
        el("rect", x=at * width, y=_HEIGHT - count * unit, width=width - 1, height=count * unit)
        for at, count in enumerate(counts)
        if count
    )

    def mark(name: str, value: float) -> Child:
        x, y = _WIDTH * (value - low) / span, -6 if name == "truth" else _HEIGHT + 16
        said = form.words(f"effect.{name}_is", value=lesson.show(value, form.say.code))
        label = el("text", said, x=min(max(x, 70.0), _WIDTH - 70.0), y=y, text_anchor="middle")
        return el(f"g.{name}", el("line", x1=x, x2=x, y1=-2, y2=_HEIGHT + 3), label)

    caption = form.words("effect.picture", classes=len(effect.estimates))
    picture = el(
        "svg.bl-classes",
        bars,
        (mark(*one) for one in marks.items()),
        viewBox=f"0 -20 {_WIDTH} {_HEIGHT + 42}",
        role="img",
        aria_label=caption,
    )
    return el("figure", picture, el("figcaption.bl-help", caption))
