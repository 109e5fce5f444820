"""The teacher's guide to a lesson, with its computed key."""

from collections.abc import Sequence
from typing import Any

from boardlab._base.text import Translated
from boardlab.lesson.answers import right_answer, written
from boardlab.lesson.catalogue import activity
from boardlab.lesson.dilemma import Dilemma, dilemma_of
from boardlab.lesson.paper.names import paper_name, papers_of, title, writer_for
from boardlab.lesson.paper.page import page
from boardlab.lesson.prose import Writer, markdown, markdown_table, table
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.session import teachers_number
from boardlab.lesson.source import Exercise, Slot, source
from boardlab.ui.markup import Child, el


def guide(number: int, lang: str) -> str:
    found, writer = source(number), writer_for(number, lang)
    say, texts = writer.say, found.guide
    assert texts is not None

    def part(key: str, text: Translated | str | None) -> Child:
        return bool(text) and [el("h2", say(f"lesson.guide.{key}")), writer.tree(text)]

    school = found.school is not None
    files = {kind: paper_name(number, kind, lang) for kind in papers_of(number)}
    (first, last), exercises = texts.years, found.exercises
    years = {"first": first, "last": last, "youngest": first + 5, "oldest": last + 6}
    return page(
        lang,
        title(number, lang, "guide"),
        el("div.box", markdown(say("lesson.guide.number", number=teachers_number(number)))),
        part("aim", texts.aim),
        el("p", el("b", say("lesson.guide.years", **years)), " ", writer.line(texts.needs)),
        part("before", say("lesson.guide.steps", **files) if school else None),
        part("prepare", texts.prepare),
        part("timing", texts.timing or _plan(texts.plan, writer)),
        school and _surprise(number, writer),
        part("expect", texts.expect),
        part("misconceptions", texts.misconceptions),
        part("discussion", texts.discussion),
        school and _school_key(number, writer),
        bool(exercises) and [el("h2", say("lesson.guide.key")), answers(exercises, writer)],
        not school and markdown(say("lesson.guide.code_key")),
        part("links", texts.links),
        el("p.small", say("lesson.guide.untried")),
    )


def _plan(slots: Sequence[Slot], writer: Writer) -> str:
    say, rows, minute = writer.say, [], 0
    for slot in slots:
        what = writer.text(slot.what) or say(f"lesson.guide.usual.{slot.step}")
        rows.append([f"{minute}–{minute + slot.minutes}", say(f"lesson.step.{slot.step}"), what])
        minute += slot.minutes
    head = say("lesson.guide.plan").split(" | ")
    return f"{markdown_table(head, rows)}\n\n{say('lesson.guide.homework')}"


def _surprise(number: int, writer: Writer) -> Child:
    found, say = activity(number), writer.say
    return [
        el("h2", say("lesson.guide.prediction")),
        writer.tree(found.school.question),
        markdown(say("lesson.guide.answer", answer=found.show(found.truth(), say.code))),
        el("h2", say("lesson.guide.model")),
        writer.tree(found.school.explain),
        el("h2", say("lesson.guide.table")),
        _dilemma(dilemma_of(found), say.code),
    ]


def _dilemma(dilemma: Dilemma[Any], lang: str) -> Child:
    writer, texts = dilemma.writer(lang), dilemma.activity.school.dilemma
    rows = ([dilemma.label(choice, lang), dilemma.show(choice, lang)] for choice in dilemma.worth)
    head = [writer.say("lesson.table.choice"), writer.text(texts.measure)]
    return [writer.tree(texts.situation), table(head, rows), writer.tree(texts.why)]


def _school_key(number: int, writer: Writer) -> Child:
    found, say = activity(number), writer.say
    stretch = found.school.stretch
    return [
        el("h2", say("lesson.guide.key")),
        answers(found.school.exercises, writer),
        el("h2", say("lesson.guide.stretch")),
        _answer(stretch.exercise, writer),
        el("pre", writer.text(stretch.solution)),
        (_other_board(number, setup, say.code) for setup in found.setups[1:]),
    ]


def _other_board(number: int, setup: str, lang: str) -> Child:
    found = activity(number, setup)
    writer = found.writer(lang)
    say = writer.say
    rights = (right_answer(exercise, writer) for exercise in found.school.exercises)
    return [
        el("h2", say("lesson.guide.other_board", setup=found.setup_name(lang))),
        markdown(say("lesson.guide.class_code", code=ClassCode(number, setup).code())),
        el("p", f"{found.quantity_name(lang)}: ", el("b", found.show(found.truth(), lang))),
        el("ol", (el("li", answer) for answer in rights)),
    ]


def answers(exercises: Sequence[Exercise], writer: Writer) -> Child:
    return el("ol", (el("li", _answer(exercise, writer)) for exercise in exercises))


def _answer(exercise: Exercise, writer: Writer) -> Child:
    slips = [
        el(
            "li",
            written(writer.figure(slip.figure), exercise.kind, writer),
            ": ",
            writer.line(slip.hint),
        )
        for slip in exercise.slips
    ]
    return [
        writer.tree(exercise.ask),
        el(
            "p",
            el("b", right_answer(exercise, writer)),
            " ",
            el("br"),
            writer.line(exercise.solution),
        ),
        bool(slips) and el("div.small", writer.say("lesson.guide.slips"), el("ul", slips)),
    ]
