"""From a lesson file's `[experiment]` to the experiment and its scene."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from boardlab._base.errors import one_of
from boardlab.engine.boards import shipped_boards
from boardlab.lesson.activity import Activity
from boardlab.lesson.experiments.base import Experiment, Rule
from boardlab.lesson.experiments.cases import Cases, CaseScene
from boardlab.lesson.experiments.draw_scene import DrawScene
from boardlab.lesson.experiments.draws import Draws, Waiting
from boardlab.lesson.experiments.first_flat import LuckRoll, LuckScene, Ticket, TicketScene
from boardlab.lesson.experiments.jail import JailScene, JailStay
from boardlab.lesson.experiments.trial import Trial, TrialScene
from boardlab.lesson.experiments.walk import Walk, WalkScene
from boardlab.lesson.files import LessonFile
from boardlab.lesson.mistakes import at, mistake, within
from boardlab.lesson.scene import Scene
from boardlab.lesson.source import Setting, Source

_GAMES = {"jail": JailStay, "lottery": Ticket, "luck": LuckRoll, "walk": Walk}
_SCENES = {
    "cases": CaseScene,
    "draws": DrawScene,
    "jail": JailScene,
    "lottery": TicketScene,
    "luck": LuckScene,
    "trial": TrialScene,
    "walk": WalkScene,
}
#: The keys of `[experiment]` that only some experiments take.
_OPTIONS = (
    *("draws", "replace", "outcome", "count", "until", "limit"),
    *("board", "other_boards", "passes"),
)


def activity_of(file: LessonFile) -> Activity:
    """Return the lesson of a file that has an experiment, with its other boards."""
    experiments = _experiments(file, file.source)
    explored = [_explored(file, index) for index in range(len(file.source.explorers))]
    scene = file.subclass_of(Scene) or _SCENES.get(experiments[""].KIND, Scene)
    boards: dict[str, Activity] = {}
    for name, played in experiments.items():
        boards[name] = Activity(file, played, scene, name, boards, explored)
    return boards[""]


def _experiments(file: LessonFile, source: Source) -> dict[str, Experiment]:
    """Return the experiment on each of its boards, by name; "" is the standard one."""
    setting = source.experiment
    assert setting is not None
    board = setting.board
    if board and board.lower().endswith(".toml"):
        board = str(file.beside(board, "experiment", "board"))
    elif board:
        # Any other name could be that of a file in the working folder.
        with at("experiment", "board"):
            known = dict.fromkeys(shipped_boards("monopoly") + shipped_boards("firstflat"))
            board = one_of(board.lower(), "board", known)
    with at("experiment"):
        kind = _kind(file, setting)
        experiment: Experiment = kind(source, board)
        _check_options(setting, experiment)
        return {"": experiment} | {name: kind(source, name) for name in setting.other_boards}


def _explored(file: LessonFile, index: int) -> Experiment | None:
    """Return an explorer's own experiment, if it has one."""
    if (setting := file.source.explorers[index].experiment) is None:
        return None
    with within("explorers", index):
        return _experiments(file, replace(file.source, experiment=setting, labels={}))[""]


def _kind(file: LessonFile, setting: Setting) -> Any:
    stated = [key for key in Setting.SOURCES if getattr(setting, key) is not None]
    if len(stated) != 1:
        place = ("experiment", *stated[1:2])
        raise mistake(place, "one_source", known=Setting.SOURCES)
    if setting.rule is None:
        if setting.play or setting.cases:
            return _GAMES[setting.play] if setting.play else Cases
        return Trial if setting.passes else Draws if setting.until is None else Waiting
    rule = file.named(setting.rule, file.defined(), "experiment", "rule")
    return rule if isinstance(rule, type) and issubclass(rule, Experiment) else partial(Rule, rule)


def _check_options(setting: Setting, experiment: Experiment) -> None:
    """A key that would do nothing is a mistake, since the theory would not be what was meant."""
    for key in _OPTIONS:
        if getattr(setting, key) not in (None, ()) and key not in experiment.OPTIONS:
            raise mistake(("experiment", key), "not_for", key=key, known=experiment.OPTIONS or "–")
    for key, needed in (("limit", "until"), ("given", "event"), ("passes", "event")):
        if getattr(setting, key) is not None and getattr(setting, needed) is None:
            raise mistake(("experiment", key), "needs", key=key, needed=needed)
    several = (setting.draws or 1) > 1 or setting.until is not None
    if "replace" in experiment.OPTIONS and several and setting.replace is None:
        raise mistake(("experiment",), "replace")
