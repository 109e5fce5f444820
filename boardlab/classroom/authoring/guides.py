"""The teacher's guide to a lesson, with its computed key."""

from collections.abc import Sequence

from boardlab._base.text import Translated
from boardlab.classroom.authoring.names import title, worksheet_name, writer_for
from boardlab.classroom.authoring.paper import page
from boardlab.classroom.lessons.activity import activity
from boardlab.classroom.lessons.answers import right_answer, written
from boardlab.classroom.lessons.prose import Writer, markdown
from boardlab.classroom.lessons.source import Exercise, source, stem
from boardlab.classroom.markup import Content, tag
from boardlab.classroom.results.class_code import ClassCode
from boardlab.classroom.student.session import teachers_number


def guide(number: int, lang: str) -> str:
    found, writer = source(number), writer_for(number, lang)
    say, texts = writer.say, found.guide
    assert texts is not None

    def part(key: str, text: Translated | str | None) -> Content:
        return bool(text) and [tag("h2", say(f"lesson.guide.{key}")), writer.html(text)]

    school = found.school is not None
    files = {"notebook": f"{stem(number, lang)}.ipynb", "worksheet": worksheet_name(number, lang)}
    exercises: Sequence[Exercise] = getattr(found, "exercises", ())
    return page(
        lang,
        title(number, lang, "guide"),
        tag("div.box", markdown(say("lesson.guide.number", number=teachers_number(number)))),
        part("aim", texts.aim),
        part("before", say("lesson.guide.steps", **files) if school else None),
        part("prepare", texts.prepare),
        part("timing", texts.timing or (say("lesson.guide.plan") if school else None)),
        school and _surprise(number, writer),
        part("expect", texts.expect),
        part("misconceptions", texts.misconceptions),
        part("discussion", texts.discussion),
        school and _school_key(number, writer),
        bool(exercises) and [tag("h2", say("lesson.guide.key")), _answers(exercises, writer)],
        not school and markdown(say("lesson.guide.code_key")),
        part("links", texts.links),
        tag("p.small", say("lesson.guide.untried")),
    )


def _surprise(number: int, writer: Writer) -> Content:
    found, say = activity(number), writer.say
    return [
        tag("h2", say("lesson.guide.prediction")),
        writer.html(found.school.question),
        markdown(say("lesson.guide.answer", answer=found.show(found.truth(), say.code))),
        tag("h2", say("lesson.guide.model")),
        writer.html(found.school.explain),
    ]


def _school_key(number: int, writer: Writer) -> Content:
    found, say = activity(number), writer.say
    stretch = found.school.stretch
    return [
        tag("h2", say("lesson.guide.key")),
        _answers(found.school.exercises, writer),
        tag("h2", say("lesson.guide.stretch")),
        _answer(stretch.exercise, writer),
        tag("pre", writer.text(stretch.solution)),
        (_other_board(number, setup, say.code) for setup in found.setups[1:]),
    ]


def _other_board(number: int, setup: str, lang: str) -> Content:
    found = activity(number, setup)
    writer = found.writer(lang)
    say = writer.say
    answers = (right_answer(exercise, writer) for exercise in found.school.exercises)
    return [
        tag("h2", say("lesson.guide.other_board", setup=found.setup_name(lang))),
        markdown(say("lesson.guide.class_code", code=ClassCode(number, setup).code())),
        tag("p", f"{found.quantity_name(lang)}: ", tag("b", found.show(found.truth(), lang))),
        tag("ol", (tag("li", answer) for answer in answers)),
    ]


def _answers(exercises: Sequence[Exercise], writer: Writer) -> Content:
    return tag("ol", (tag("li", _answer(exercise, writer)) for exercise in exercises))


def _answer(exercise: Exercise, writer: Writer) -> Content:
    slips = [
        tag(
            "li",
            written(writer.figure(slip.figure), exercise.kind, writer),
            ": ",
            writer.line(slip.hint),
        )
        for slip in exercise.slips
    ]
    return [
        writer.html(exercise.ask),
        tag(
            "p",
            tag("b", right_answer(exercise, writer)),
            " ",
            tag("br"),
            writer.line(exercise.solution),
        ),
        bool(slips) and tag("div.small", writer.say("lesson.guide.slips"), tag("ul", slips)),
    ]
