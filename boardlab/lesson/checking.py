"""Trying all of a lesson once, so that a mistake shows when it is opened and not in the class."""

from collections.abc import Iterator

from boardlab._base.errors import suggestion
from boardlab._base.text import LANGUAGES
from boardlab.lesson.activity import OPTIONAL, Activity
from boardlab.lesson.answers import check_numbers
from boardlab.lesson.inquiry import Inquiry
from boardlab.lesson.mistakes import at, mistake, within
from boardlab.lesson.order import in_order, out_of_order
from boardlab.lesson.practice import CHECKED_SEED, practice_writer
from boardlab.lesson.prose import Writer
from boardlab.lesson.source import NOT_PROSE, Exercise, Place, in_language, texts_in

MAX_TITLE = 200


def check_lesson(lesson: Inquiry) -> None:
    """Raise the first `Mistake` that the lesson has."""
    source = lesson.source
    for key in ("title", "question"):
        if not all(in_language(getattr(source, key), lang).strip() for lang in LANGUAGES):
            raise mistake((key,), "empty", key=key)
    if any(len(lesson.title(lang)) > MAX_TITLE for lang in LANGUAGES):
        raise mistake(("title",), "long", key="title", n=MAX_TITLE)
    if isinstance(lesson, Activity):
        _check_order(lesson)
        _check_experiment(lesson)
    for name in source.figures:
        with at("figures", name):
            lesson.figures[name]
    with at("prediction"):
        if not lesson.least <= lesson.truth() <= lesson.most:
            raise mistake(("prediction",), "truth", got=f"{lesson.truth():.4g}", most=lesson.most)
    _check_exercises(lesson)
    for lang in LANGUAGES:
        for key, writer in _writers(lesson, lang):
            for place, text in texts_in(getattr(source, key), (key,)):
                if not _is_left_out(lesson, place):
                    with at(*place):
                        writer.tree(text)


def _check_order(lesson: Activity) -> None:
    source = lesson.source
    known = in_order((), len(source.pages))
    for name in source.order:
        if name not in known:
            hint = suggestion(name, known)
            raise mistake(("order",), "choice", key="order", got=name, hint=hint, known=known)
    if pair := out_of_order(lesson.steps):
        raise mistake(("order",), "order", first=pair[0], second=pair[1])
    for index, page in enumerate(source.pages):
        for lang in LANGUAGES:
            with at("pages", index, "title"):
                title = lesson.writer(lang).text(page.title)
            if not 0 < len(title) <= MAX_TITLE:
                which = "long" if title else "empty"
                raise mistake(("pages", index, "title"), which, key="title", n=MAX_TITLE)


def _check_experiment(lesson: Activity) -> None:
    if lesson.source.prediction.answer != "":
        raise mistake(("prediction", "answer"), "answer_stated")
    with at("experiment"):
        lesson.truth()
        tries = lesson.played(1, lesson.tries)
    with at("python" if lesson.source.python else "experiment"):
        for lang in LANGUAGES:
            scene = lesson.scene(lang, 1, None)
            _ = scene.stage(()), scene.stage(tries), scene.scores(tries)
            _ = scene.tally(lesson.counts(tries), None), scene.explorers()
    for index, explorer in enumerate(lesson.source.explorers):
        place, experiment = ("explorers", index), lesson.explored[index]
        if explorer.show == "intervals" and explorer.experiment:
            raise mistake((*place, "experiment"), "not_for", key="experiment", known="title")
        with within(*place), at("experiment"):
            experiment.truth()
        with at(*place, "title"):
            _ = [lesson.writer(lang).text(explorer.title) for lang in LANGUAGES]
        lacks_event = explorer.show == "intervals" and (not experiment.event or experiment.given)
        if lacks_event or not experiment.independent:
            raise mistake((*place, "show"), f"explorer_{explorer.show}")
    with at("table"):
        _ = lesson.dilemma and lesson.dilemma.worth
    if lesson.source.table and not lesson.dilemma and "table" not in lesson.source.without:
        raise mistake(("table",), "no_position")


def _check_exercises(lesson: Inquiry) -> None:
    source, names = lesson.source, list(OPTIONAL)
    for key in ("exercises", "practice"):
        for index, exercise in enumerate(getattr(source, key)):
            if exercise.name in names:
                raise mistake((key, index, "name"), "name_twice", name=exercise.name)
            names.append(exercise.name)
            _check_form(exercise, (key, index))
            if exercise in lesson.exercises:
                check_numbers(exercise, lesson.writer("en"), (key, index))
    if source.stretch and "stretch" not in source.without:
        check_numbers(source.stretch.exercise, lesson.writer("en"), ("stretch", "exercise"))
    for name in source.without:
        if name not in names:
            raise mistake(
                ("without",), "without", name=name, hint=suggestion(name, names), known=names
            )


def _check_form(exercise: Exercise, place: Place) -> None:
    if exercise.options and exercise.answer != "":
        raise mistake((*place, "answer"), "answer_and_options")
    if exercise.slips and exercise.answer == "":
        raise mistake((*place, "slips"), "needs", key="slips", needed="answer")
    if exercise.options and not any(option.right for option in exercise.options):
        raise mistake((*place, "options"), "no_right_option")


def _writers(lesson: Inquiry, lang: str) -> Iterator[tuple[str, Writer]]:
    """Yield each key of the file that has prose, with the writer that fills it in."""
    special = {"practice": None, "table": None}
    if isinstance(lesson, Activity):
        with at("practice"):
            practice = practice_writer(lesson, CHECKED_SEED, lang)
        with at("table"):
            table = lesson.dilemma and lesson.dilemma.writer(lang)
        special |= {"practice": practice, "table": table}  # type: ignore[dict-item]
    for key in lesson.source.__struct_fields__:
        if key not in NOT_PROSE and (writer := special.get(key, lesson.writer(lang))):
            yield key, writer


def _is_left_out(lesson: Inquiry, place: Place) -> bool:
    key, without = str(place[0]), lesson.source.without
    if key in ("exercises", "practice"):
        return key in without or getattr(lesson.source, key)[place[1]].name in without
    return {"model": "code"}.get(key, key) in without
