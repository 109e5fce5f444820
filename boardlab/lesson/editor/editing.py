"""One lesson being written: its tabs of forms, and beside them its distribution or its preview."""

import copy
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec.structs import replace

from boardlab._base.errors import BadInput, one_of
from boardlab._base.text import Phrase
from boardlab.lesson import catalogue
from boardlab.lesson.activity import Activity
from boardlab.lesson.editor import experiment_tab
from boardlab.lesson.editor.draft import LISTS
from boardlab.lesson.editor.exercises_tab import exercises_form, practice_form
from boardlab.lesson.editor.form import Control, Form, badge
from boardlab.lesson.editor.places import Data, Problem, drop, get
from boardlab.lesson.editor.preview import STYLES, Preview, class_form, verdict
from boardlab.lesson.editor.review import Review, review
from boardlab.lesson.editor.sharing import Desk, Sharing
from boardlab.lesson.editor.steps_tab import question_form, steps_form
from boardlab.lesson.editor.toolbar import focus_on, toolbar
from boardlab.lesson.editor.written import Kept, WrittenLessons
from boardlab.lesson.order import PAGES
from boardlab.lesson.source import MAX_TEXT, Place
from boardlab.ui.behaviours import inner_screen, timer
from boardlab.ui.history import History
from boardlab.ui.markup import Child, button, el
from boardlab.ui.offloaded import Offloaded
from boardlab.ui.panels import PanelScreen, card
from boardlab.ui.screen import Host, action

#: The draft's keys on each tab. The steps' tab has all the others.
TABS = {
    "experiment": ("experiment", "tries", "currency", "python"),
    "question": ("title", "story", "question", "quantity"),
    "exercises": ("exercises", "figures"),
    "practice": ("practice", "fresh"),
    "steps": (),
    "class": ("pairs", "prediction"),
    "publish": (),
}
#: The step that the preview turns to, for a tab or for a key of the draft that is changed.
_STEPS = {"exercises": "exercises", "practice": "practice", "play": "play", "explain": "model"}
#: A draft is tried out after a pause in the typing, and a job is asked after at this pace.
_PAUSE_MS, _ASKING_MS = 350, 100
#: With so many mistakes, a button offers to take them all out.
_MANY = 3


class Editing(PanelScreen):
    STYLES = STYLES
    UNPROMPTED = frozenset({"look"})

    def __init__(
        self, host: Host, desk: Desk, id: str, kept: Kept, tab: str, leave: Callable[[], None]
    ) -> None:
        super().__init__(host)
        self._desk, self._written, self._id, self._leave = (
            desk,
            WrittenLessons(desk.owner),
            id,
            leave,
        )
        self._kept, self._history, self._tab = kept, History(kept.draft), tab
        self._controls: dict[str, Control] = {}
        self._reviewer = Offloaded(host, review)
        #: The draft that is to be tried out, the last review, and the last lesson that one made.
        self._asked, self._review = kept.draft, Review()
        self._lesson: Activity | None = None
        self._step, self._ticks = _STEPS.get(tab, "predict"), 0
        self._is_finishing = False
        #: The place of what was last added, and a count that tells one adding from the next.
        self._added: tuple[Place, int] = (), 0

    @action
    def field(self, name: str, value: str | bool) -> None:
        control = self._controls.get(name)
        is_text = isinstance(value, str) and len(value) <= MAX_TEXT
        if control is None or (control.is_typed and not is_text):
            raise BadInput(Phrase("base.bad_message"))
        before = self._history.now
        if self._catch_up() and get(before, control.place) != get(self._history.now, control.place):
            raise BadInput(Phrase("writing.elsewhere"))
        draft = copy.deepcopy(self._history.now)
        control.change(draft, value)
        if draft["experiment"] != before["experiment"]:
            experiment_tab.forget_the_numbers(draft)
        if draft != self._history.now:
            self._keep(draft)
            self._history.go(draft, name if control.is_typed else None)
        self._follow(control.place)
        self._ticks += 1
        if control.adds:
            self._added = control.adds, self._ticks
        if not control.is_typed:
            self._asked = draft

    @action
    def undo(self) -> None:
        self._catch_up()
        self._history.undo()
        self._keep(self._history.now)
        self.look()

    @action
    def redo(self) -> None:
        self._catch_up()
        self._history.redo()
        self._keep(self._history.now)
        self.look()

    @action
    def look(self) -> None:
        self._asked, self._ticks = self._history.now, self._ticks + 1

    @action
    def tab(self, name: str) -> None:
        self._tab, self._step = one_of(name, "tab", TABS), _STEPS.get(name, "predict")
        self._catch_up()
        self.look()

    @action
    def leave(self) -> None:
        self._leave()

    @action
    def publish(self) -> None:
        if self._catch_up():
            raise BadInput(Phrase("writing.elsewhere"))
        draft = self._history.now

        def store(found: Review, name: str) -> None:
            self._catch_up()
            self._kept = self._written.publish(
                self._id, self._kept, draft, found.lesson(), found.text
            )

        self._finish(store)

    @action
    def download(self) -> None:
        self._finish(lambda found, name: self.host.download(f"{name}.toml", found.text.encode()))

    def parts(self) -> Mapping[str, Child]:
        found = self._reviewer(self._asked)
        if found and found is not self._review:
            self._review = found
            self._lesson = found.lesson() if found.pickled else self._lesson
        form = Form(self.say, self._history.now, self._review, self._kept.owns_name)
        lesson = self._lesson if self._review.pickled else None
        forms, side = el("div.bl-stack", self._forms(form, lesson)), self._side(form, lesson)
        page = el(
            "div.bl-editor",
            self._header(),
            el("div.bl-pinned", self._tabs(), self._undoing(), toolbar(form, self._tab)),
            el(
                "div.bl-desk",
                el("div.bl-stack", self._leftovers(form), forms, key=self._tab),
                el("aside", side),
                self._onward(),
                data_tab=self._tab,
            ),
            self._timer(),
            focus_on(*self._added),
        )
        self._controls = form.controls
        return {"page": page}

    def _finish(self, then: Callable[[Review, str], None]) -> None:
        """Make the lesson and its file in a job, and hand them on with the lesson's name."""
        name = self._written.name_for(self._kept)

        def give_up() -> None:
            self._is_finishing = False

        def take(found: Review) -> None:
            self._is_finishing = False
            if found.problems:
                raise BadInput(Phrase("writing.publish.not_yet"))
            then(found, name)

        if not self._is_finishing:
            self._is_finishing = True
            self.host.offload(partial(review, self._history.now, name), take, give_up)

    def _catch_up(self) -> bool:
        """Take up what another window has stored since. Returns whether its draft differs."""
        self._kept = self._written.read(self._id) or self._kept
        if differs := self._kept.draft != self._history.now:
            self._history.go(self._kept.draft)
            self.look()
        return differs

    def _keep(self, draft: Data) -> None:
        kept = replace(self._kept, draft=draft, removed=False)
        self._written.write(self._id, kept)
        self._kept = kept

    def _follow(self, place: Place) -> None:
        """The preview turns to the step whose text is being changed."""
        if place[0] == "pages" and place[1:]:
            self._step = PAGES[int(place[1])]
        elif place[0] == "table":
            self._step = "table" if place[1] == "situation" else "table_again"
        else:
            self._step = _STEPS.get(str(place[0]), self._step)

    def _timer(self) -> Child:
        """A server draws a teacher's page only now and then, so the page asks after its job."""
        is_working = self._reviewer.is_waiting or self._is_finishing
        is_working &= self.viewer.role == "teacher"
        if self._asked is self._history.now and not is_working:
            return None
        wait = _ASKING_MS if self._asked is self._history.now else _PAUSE_MS
        return timer(wait, {"type": "look", "tick": self._ticks})

    def _header(self) -> Child:
        say, kept = self.say, self._kept
        return el(
            "div.bl-head.bl-title",
            button(say("writing.back"), {"type": "leave"}),
            el("div", el("h2", kept.title(say)), el("small", say(f"writing.state.{kept.state}"))),
        )

    def _undoing(self) -> Child:
        say, history = self.say, self._history
        undo = button(f"↶ {say('writing.undo')}", {"type": "undo"}, disabled=not history.can_undo)
        redo = button(f"↷ {say('writing.redo')}", {"type": "redo"}, disabled=not history.can_redo)
        return el("span.bl-row.bl-undoing", undo, redo, data_repeats=True)

    def _tabs(self) -> Child:
        def tab(name: str) -> Child:
            problems = [one for one in self._review.problems if _tab_of(one) == name]
            is_weak = name == "class" and self._review.effect and self._review.effect.is_weak
            mark = badge(problems) or ("weak" if is_weak else None)
            label = self.say(f"writing.tab.{name}")
            described = mark and self.say(f"writing.badge.{mark}")
            marks: Any = {"data_badge": mark, "aria_description": described, "title": described}
            return button(
                label, {"type": "tab", "name": name}, aria_pressed=name == self._tab, **marks
            )

        return el("nav.bl-tabs-row", map(tab, TABS))

    def _onward(self) -> Child:
        following = dict(zip(TABS, list(TABS)[1:], strict=False)).get(self._tab)
        label = following and self.say("writing.next", tab=self.say(f"writing.tab.{following}"))
        onward = label and button(label, {"type": "tab", "name": following}, primary=True)
        return el("footer", onward, el("span", does="top", props=self._tab))

    def _forms(self, form: Form, lesson: Activity | None) -> Child:
        kept, is_here = self._kept, self._tab == "publish"
        text = is_here and self.memo(
            "file", kept.published, lambda: self._written.published_text(kept)
        )
        make = partial(Sharing, self.host, self._desk, kept.name, text) if text else None
        sharing = self.nest("sharing", make, text)
        match self._tab:
            case "experiment":
                return experiment_tab.experiment_form(form)
            case "question":
                return question_form(form, lesson)
            case "exercises":
                return exercises_form(form)
            case "practice":
                return practice_form(form)
            case "steps":
                return steps_form(form, lesson)
            case "class":
                return class_form(form, lesson)
        about = el("p", form.words("publish.file_about"))
        download = button(
            form.words("publish.download"),
            {"type": "download"},
            disabled=bool(self._review.problems),
        )
        file = card(form.words("publish.file"), about, download, key="file")
        return [card(None, self._publishing(form, lesson), key="publish"), sharing, file]

    def _side(self, form: Form, lesson: Activity | None) -> Child:
        has_a_phone = self._tab != "experiment" and self._lesson
        self.nest("preview", partial(Preview, self.host) if has_a_phone else None)
        if self._tab == "experiment" and (self._review.distribution or self._review.problems):
            return experiment_tab.distribution_panel(form, lesson)
        if not isinstance(preview := self.inner.get("preview"), Preview) or not self._lesson:
            key = "preview.none" if self._review.problems else "working"
            return el("p.bl-waiting", form.words(key), role="status")
        preview.show(self._lesson, self._review.effect, self._step)
        return [
            not lesson and el("p.bl-warning", form.words("preview.old")),
            inner_screen("preview"),
        ]

    def _publishing(self, form: Form, lesson: Activity | None) -> Child:
        words, state, effect = form.words, self._kept.state, self._review.effect

        def listed(problem: Problem) -> Child:
            tab = _tab_of(problem)
            where = words(f"tab.{tab}")
            if problem.place[1:] and problem.place[0] in LISTS:
                where += f": {words('exercise.number', number=int(problem.place[1]) + 1)}"
            return form.note(problem, button(where, {"type": "tab", "name": tab}))

        if state == "published":
            return el("p.bl-fine", words("publish.done"), role="status")
        if problems := self._review.problems:
            return [el("p", words("publish.not_yet")), map(listed, problems)]
        was = self.memo("was", self._kept.published, self._published)
        starts_anew = was and lesson and was.fingerprint != lesson.fingerprint
        names = {one["name"] for one in form.draft.get("exercises", ())}
        gone = sum(one.name not in names for one in was.exercises) if was and not starts_anew else 0
        return [
            el("p", words(f"publish.about.{state}")),
            effect and effect.is_weak and verdict(form, effect),
            starts_anew and el("p.bl-warning", words("publish.starts_anew")),
            bool(gone) and el("p.bl-warning", words("publish.answers_go", count=gone)),
            button(
                words(f"publish.{state}"), {"type": "publish"}, True, disabled=self._is_finishing
            ),
        ]

    def _published(self) -> Activity | None:
        with suppress(BadInput):
            return catalogue.named(self._kept.name) if self._kept.published else None
        return None

    def _leftovers(self, form: Form) -> Child:
        """Return the problems that no control on their tab shows, and a way out of many."""
        here = [one for one in form.unshown() if _tab_of(one) == self._tab]
        broken = [one for one in self._review.problems if _can_go(one)]
        if not here and len(broken) < _MANY:
            return None
        label = form.words("take_out")
        is_fresh = self._asked is self._history.now and not self._reviewer.is_waiting
        take_out = form.button(
            label, "take out", partial(_take_out, broken), "format", disabled=not is_fresh
        )
        offer = el("div.bl-warning", el("span", form.words("no_longer_fits")), take_out)
        return [map(form.note, here), bool(broken) and offer]


def _tab_of(problem: Problem) -> str:
    key = problem.place[0] if problem.place else "experiment"
    return next((tab for tab, keys in TABS.items() if key in keys), "steps")


def _can_go(problem: Problem) -> bool:
    kept = ((), ("experiment",), ("tries",), ("pairs",))
    return not problem.is_blank and problem.place[:1] not in kept


def _take_out(problems: list[Problem], draft: Data) -> None:
    """An exercise or a named number goes whole, and a text is emptied."""
    rows = (*LISTS, "figures", "fresh", "explorers")
    places = {one.place[:2] if one.place[0] in rows else one.place for one in problems}
    for place in sorted(places, key=lambda place: [str(step).zfill(3) for step in place])[::-1]:
        text = place[:-1] if place[-1] in ("en", "hu") else place
        if text[0] in ("title", "question", "pages") or (text[0] == "table" and text[1:]):
            get(draft, text[:-1])[text[-1]] = ""
        else:
            drop(draft, text)
