"""The first two steps: who is working, and what they predict."""

import time
from functools import partial

from boardlab.classroom.markup import Content, tag
from boardlab.classroom.page import forms
from boardlab.classroom.page.panel import button, field, form, note
from boardlab.classroom.page.screen import Screen
from boardlab.classroom.results.result import MAX_NICKNAME
from boardlab.classroom.student.work import Work

_NAMESAKES_SHOWN = 5


def start(screen: Screen) -> Content:
    say, desk = screen.say, screen.desk
    projector = button(
        say("lesson.start.projector"), "projector", aria_pressed=str(screen.projector).lower()
    )
    if not desk.seated:
        return [sign_in(screen), tag("div.bl-row.bl-tools", _upload(screen), projector)]
    work = desk.work
    rules = work.setup and f" ({desk.activity.setup_name(screen.lang)})"
    return [
        tag("p.bl-hello", say("lesson.start.hello", name=work.nickname), rules),
        bool(screen.notice) and note("good", say.show(screen.notice)),
        note("warn", say("lesson.start.unsaved", cause=desk.unsaved))
        if desk.unsaved
        else tag("p.bl-muted", say("lesson.start.saved")),
        tag(
            "div.bl-row.bl-tools",
            button(say("lesson.start.download"), "download"),
            button(say("lesson.start.leave"), "leave"),
            projector,
        ),
    ]


def sign_in(screen: Screen) -> Content:
    say = screen.say
    if screen.newcomer is not None:
        return [
            tag("p", say("lesson.start.namesake", name=screen.newcomer.nickname)),
            tag(
                "div.bl-row",
                (_go_on(screen, work) for work in screen.namesakes[:_NAMESAKES_SHOWN]),
                button(say("lesson.start.afresh"), "afresh"),
            ),
        ]
    return [
        form(
            "sign in",
            field(say("lesson.start.nickname"), "nickname", maxlength=MAX_NICKNAME),
            field(say("lesson.start.class_code"), "class_code"),
            button(say("lesson.start.begin"), "sign_in", look="bl-primary"),
        ),
        tag("p.bl-muted", say("lesson.start.privacy")),
    ]


def _go_on(screen: Screen, work: Work) -> Content:
    minutes = max(0, int(time.time() - work.saved)) // 60
    unit, ago = ("minutes", minutes) if minutes < 120 else ("hours", minutes // 60)
    if minutes >= 48 * 60:
        unit, ago = "days", minutes // (24 * 60)
    when = screen.say(f"lesson.start.ago.{unit}", ago=ago)
    label = screen.say("lesson.start.go_on", when=when, done=len(work.moves))
    return button(label, "resume", work.seat, "bl-primary")


def _upload(screen: Screen) -> Content:
    return [
        tag("button.bl-button", screen.say("lesson.start.upload"), data_pick=True),
        tag("input", type="file", hidden=True),
    ]


def predict(screen: Screen) -> Content:
    desk, lang = screen.desk, screen.lang
    if not desk.seated:
        return shut(screen)
    found = desk.activity
    unit = {"share": "%", "money": found.currency, "number": ""}[found.unit]
    return [
        tag("div.bl-question", screen.writer.html(found.school.question)),
        forms.prediction(screen.say, desk.work, screen.guess, unit, partial(found.show, lang=lang)),
    ]


def shut(screen: Screen) -> Content:
    """What a step shows while an earlier one is still to be done."""
    desk = screen.desk
    reason = "no_model" if desk.gate_open else "no_prediction" if desk.seated else "no_name"
    return note("shut", screen.say(f"lesson.shut.{reason}"))
