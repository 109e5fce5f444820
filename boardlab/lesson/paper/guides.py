"""The teacher's guide to a lesson, with its computed key."""

from collections.abc import Sequence

from boardlab.lesson.activity import Activity
from boardlab.lesson.answers import right_answer, shown
from boardlab.lesson.catalogue import shipped
from boardlab.lesson.inquiry import OWN, Inquiry
from boardlab.lesson.order import PAGES
from boardlab.lesson.paper.names import paper_name, papers_of, title
from boardlab.lesson.paper.page import page
from boardlab.lesson.prose import Writer, escaped, markdown, markdown_table, table
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.session import teachers_number
from boardlab.lesson.source import Exercise, Text
from boardlab.ui.markup import Child, el

_MINUTES, _PAGE_MINUTES = 45, 3
#: The minutes of a lesson that has no plan. The model takes what is left.
_USUAL_MINUTES = {
    "predict": 7,
    "play": 10,
    "table": 3,
    "share": 5,
    "table_again": 3,
    "exercises": 8,
}


def guide(lesson: Inquiry, lang: str) -> str:
    writer, texts = lesson.writer(lang), lesson.source.guide
    say, school = writer.say, lesson if isinstance(lesson, Activity) else None

    def part(key: str, text: Text) -> Child:
        return bool(text) and [el("h2", say(f"lesson.guide.{key}")), writer.tree(text)]

    def said(key: str, text: str) -> Child:
        return [el("h2", say(f"lesson.guide.{key}")), markdown(text)]

    return page(
        lang,
        title(lesson, "guide", lang),
        el("div.box", markdown(say("lesson.guide.number", number=teachers_number(lesson)))),
        part("aim", texts.aim),
        _audience(lesson, writer),
        _in_a_term(lesson, writer),
        school is not None and said("before", _getting_ready(school, writer)),
        part("prepare", texts.prepare),
        part("timing", texts.timing)
        or (school is not None and said("timing", _plan(school, writer))),
        school is not None and _surprise(school, writer),
        part("expect", texts.expect),
        part("misconceptions", texts.misconceptions),
        part("discussion", texts.discussion),
        bool(lesson.exercises)
        and [el("h2", say("lesson.guide.key")), answers(lesson.exercises, writer)],
        _extras(school, writer) if school else markdown(say("lesson.guide.code_key")),
        part("links", texts.links),
        lesson.lesson != OWN and el("p.small", say("lesson.guide.untried")),
    )


def _audience(lesson: Inquiry, writer: Writer) -> Child:
    texts, said = lesson.source.guide, []
    if texts.years:
        first, last = texts.years
        ages = {"youngest": first + 5, "oldest": last + 6}
        said.append(writer.say("lesson.guide.years", first=first, last=last, **ages))
    if texts.needs:
        said.append(writer.say("lesson.guide.needs"))
    return bool(said) and el("p", el("b", " ".join(said)), " ", writer.line(texts.needs))


def _in_a_term(lesson: Inquiry, writer: Writer) -> Child:
    say, texts = writer.say, lesson.source.guide
    said = [writer.tree(texts.term)]
    if week := texts.week:
        weeks = {one.source.guide.week or 0: one.heading(say.code) for one in shipped()}
        del weeks[0]
        beside = {"last_week": weeks.get(week - 1), "next_week": weeks.get(week + 1)}
        items = (
            el("li", say(f"lesson.guide.{key}", lesson=one)) for key, one in beside.items() if one
        )
        said.append(
            [el("p", say("lesson.guide.week", week=week, weeks=max(weeks))), el("ul", items)]
        )
    return bool(week or texts.term) and [el("h2", say("lesson.guide.term")), said]


def _getting_ready(lesson: Activity, writer: Writer) -> str:
    def said(key: str, is_apt: object = True, **values: object) -> str:
        return writer.say(f"lesson.guide.ready.{key}", **values) if is_apt else ""

    files = {kind: paper_name(lesson, kind, writer.say.code) for kind in papers_of(lesson)}
    notebook = "own_notebooks" if lesson.lesson == OWN else "notebooks"
    points = (
        said("phones"),
        said(notebook, file=lesson.file.path.name, lang=writer.say.code) + said("pasting"),
        said("paper", **files) + said("table", lesson.dilemma),
        said("try") + said("quiz", "quiz" in files, **files),
    )
    return "\n".join(f"{number}. {point}" for number, point in enumerate(points, 1))


def _plan(lesson: Activity, writer: Writer) -> str:
    say, rows, minute = writer.say, [], 0
    steps = [step for step in lesson.steps if step != "practice"]
    usual = {step: _USUAL_MINUTES.get(step, _PAGE_MINUTES) for step in steps if step != "model"}
    usual["model"] = max(_PAGE_MINUTES, _MINUTES - sum(usual.values()))
    plan = lesson.source.guide.plan
    slots: list[tuple[str, int, Text]] = [(slot.step, slot.minutes, slot.what) for slot in plan]
    slots += [(step, usual[step], "") for step in steps if not plan or step in PAGES]
    slots = [slot for slot in slots if slot[0] in lesson.steps]
    if lesson.source.order or lesson.source.pages:
        slots.sort(key=lambda slot: lesson.steps.index(slot[0]))
    for step, minutes, what in slots:
        kind = "page" if step in PAGES else step
        said = " ".join(writer.text(what).split()) or say(f"lesson.guide.usual.{kind}")
        heading = escaped(lesson.step_title(step, say.code))
        rows.append([f"{minute}–{minute + minutes}", heading, said])
        minute += minutes
    has_exit = any(exercise.name == "exit" for exercise in lesson.exercises)
    homework = say("lesson.guide.homework") if has_exit and lesson.practice else ""
    return f"{markdown_table(say('lesson.guide.plan').split(' | '), rows)}\n\n{homework}"


def _surprise(lesson: Activity, writer: Writer) -> Child:
    say = writer.say
    return [
        el("h2", say("lesson.guide.prediction")),
        writer.tree(lesson.source.question),
        markdown(say("lesson.guide.answer", answer=lesson.show(lesson.truth(), say.code))),
        el("h2", say("lesson.guide.model")),
        writer.tree(lesson.source.explain),
        _dilemma(lesson, say.code),
    ]


def _dilemma(lesson: Activity, lang: str) -> Child:
    if (dilemma := lesson.dilemma) is None:
        return None
    writer, texts = dilemma.writer(lang), dilemma.texts
    rows = ([dilemma.label(choice, lang), dilemma.show(choice, lang)] for choice in dilemma.worth)
    head = [writer.say("lesson.table.choice"), writer.text(texts.measure)]
    heading = el("h2", writer.say("lesson.guide.table"))
    return [heading, writer.tree(texts.situation), table(head, rows), writer.tree(texts.why)]


def _extras(lesson: Activity, writer: Writer) -> Child:
    others = (other for other in lesson.boards.values() if other is not lesson)
    return [
        lesson.stretch is not None
        and [
            el("h2", writer.say("lesson.guide.stretch")),
            _answer(lesson.stretch.exercise, writer),
            el("pre", writer.text(lesson.stretch.solution)),
        ],
        (_other_board(other, writer.say.code) for other in others),
    ]


def _other_board(lesson: Activity, lang: str) -> Child:
    writer, code = lesson.writer(lang), ClassCode(lesson.lesson, lesson.setup).code()
    rights = (right_answer(exercise, writer) for exercise in lesson.exercises)
    return [
        el("h2", writer.say("lesson.guide.other_board", setup=lesson.setup_name(lang))),
        markdown(writer.say("lesson.guide.class_code", code=code)),
        el("p", f"{lesson.quantity_name(lang)}: ", el("b", lesson.show(lesson.truth(), lang))),
        el("ol", (el("li", answer) for answer in rights)),
    ]


def answers(exercises: Sequence[Exercise], writer: Writer) -> Child:
    return el("ol", (el("li", _answer(exercise, writer)) for exercise in exercises))


def _answer(exercise: Exercise, writer: Writer) -> Child:
    slips = [
        el("li", shown(slip.answer, exercise, writer), ": ", writer.line(slip.hint))
        for slip in exercise.slips
    ]
    right = el("b", right_answer(exercise, writer))
    return [
        writer.tree(exercise.ask),
        el("p", right, " ", el("br"), writer.line(exercise.solution)),
        bool(slips) and el("div.small", writer.say("lesson.guide.slips"), el("ul", slips)),
    ]
