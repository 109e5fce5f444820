"""The lesson's tries, with the computer's dice or with real ones."""

from typing import Literal

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.lesson import pictures
from boardlab.lesson.steps.step import SchoolStep, form
from boardlab.lesson.tries import ENTERED, typed_faces
from boardlab.ui.markup import Child, button, el, labelled, select
from boardlab.ui.screen import Message, action

#: The quick button plays five tries, or ten where a lesson has more than this.
_FEW_TRIES = 30


class Play(SchoolStep):
    NAME = "play"

    def content(self) -> Child:
        session, scene, work = self.session, self.scene, self.session.work
        total, tries = session.activity.tries, session.tries
        moment = f"{work.run} {len(tries)} {tries[-1][:1] + tries[-1].throws if tries else ''}"
        count = self.say("lesson.play.count", done=len(tries), tries=total)
        scores = (
            el("div", el("b", value), el("span", name)) for name, value in scene.scores(tries)
        )
        return [
            self.prose(session.activity.source.play),
            el(
                "div.bl-playing",
                el("div.bl-live", el("div.bl-stage", scene.stage(tries), key=moment)),
                # The buttons come before the scores, whose changing size would move them.
                el(
                    "div.bl-side",
                    self._controls(),
                    el("div.bl-progress", pictures.beads(scene.beads(tries), total), count),
                    el("div.bl-scores", scores),
                    bool(session.tries_left) and self._by_hand(),
                ),
            ),
            scene.tally(session.counts, tries[-1].outcome if tries else None),
            bool(tries) and self._corrections(),
            not session.tries_left and scene.mystery_die(work.mystery_rolls, work.mystery_verdict),
        ]

    def needs_a_look(self, message: Message) -> bool:
        kind = message.get("type")
        return kind in ("restart", "take_back") or (kind == "play" and bool(message.get("choice")))

    @action
    def play(self, choice: str = "", burst: bool = False) -> None:
        self.session.play(choice, times=self._burst if burst and not choice else 1)

    @action
    def enter(self, fields: dict[str, str], choice: str = "") -> None:
        large = self.session.activity.experiment.large_dice
        self.session.enter(choice, typed_faces(fields.get("faces", ""), large))

    @action
    def enter_outcome(self, fields: dict[str, str]) -> None:
        outcomes = {str(outcome): outcome for outcome in self.session.activity.outcomes}
        if fields.get("outcome") not in outcomes:
            raise BadInput(Phrase("lesson.play.pick_outcome"))
        self.session.play(ENTERED, [outcomes[fields["outcome"]]])

    @action
    def take_back(self) -> None:
        self.session.take_back()

    @action
    def restart(self) -> None:
        self.session.restart()

    @action
    def roll_mystery(self, times: int) -> None:
        self.session.try_mystery(rolls=max(times, 0))

    @action
    def judge_mystery(self, verdict: Literal["fair", "loaded"]) -> None:
        self.session.try_mystery(verdict=verdict)

    @property
    def _burst(self) -> int:
        return 5 if self.session.activity.tries <= _FEW_TRIES else 10

    def _labels(self) -> dict[str, str]:
        choices = self.session.activity.choices(self.session.tries)
        return {choice: self.scene.choice_label(choice) for choice in choices}

    def _controls(self) -> Child:
        if not self.session.tries_left:
            return pictures.notice("good", self.say("lesson.play.done"))
        labels, first = self._labels(), self.session.activity.choices(())
        # A choice that has run out keeps its place, so that no other slides under the finger.
        presses = [
            button(
                self.scene.choice_label(choice),
                {"type": "play", "choice": choice},
                primary=True,
                disabled=choice not in labels,
            )
            for choice in (first if {*labels} <= {*first} else labels)
        ]
        if "" in labels:
            burst = self.say("lesson.play.burst", times=self._burst)
            presses.append(button(burst, {"type": "play", "burst": True}))
        prompt = el("p.bl-prompt", self.scene.prompt(self.session.tries), role="status")
        return [prompt, el("div.bl-row.bl-go", presses, data_repeats=True)]

    def _by_hand(self) -> Child:
        say, experiment = self.say, self.session.activity.experiment
        if experiment.typed:
            return self._real_dice()
        labels = {one: experiment.label(one, say.code) for one in sorted(experiment.odds)}
        picking = select("outcome", "", {"": "–", **labels}, live=None, key=len(self.session.tries))
        asked = labelled(say("lesson.play.by_hand", axis=experiment.axis(say.code)), picking)
        return form("enter_outcome", asked, button(say("lesson.play.enter"), None))

    def _real_dice(self) -> Child:
        say, labels, example = self.say, self._labels(), self.scene.text("example")
        hints = {"size": 14, "inputmode": "numeric", "placeholder": example}
        faces = self.field(say("lesson.play.real"), "faces", key=len(self.session.tries), **hints)
        if "" in labels:
            return form("enter", faces, button(say("lesson.play.enter"), None))
        choices = (
            button(f"{say('lesson.play.enter')}: {said}", {"type": "enter", "choice": choice})
            for choice, said in labels.items()
        )
        return form("enter", faces, choices)

    def _corrections(self) -> Child:
        say, session = self.say, self.session
        restart = button(say("lesson.play.restart"), {"type": "restart"})
        warning = el("p", say("lesson.play.restart_note"))
        return el(
            "div.bl-row.bl-corrections",
            session.tries[-1].real and button(say("lesson.play.take_back"), {"type": "take_back"}),
            not session.in_class and self.fold("lesson.play.restart_fold", warning, restart),
        )
