"""The screens behind the tiles. Each is imported when it is opened, for a quick start."""

from boardlab.lesson.activity import Activity
from boardlab.ui.screen import Host, Screen


def lesson(host: Host, activity: Activity) -> Screen:
    from boardlab.hosts.front.lesson import LessonScreen

    return LessonScreen(host, activity)


def _position(host: Host) -> Screen:
    from boardlab.ui.position.screen import PositionScreen

    return PositionScreen(host)


def _lottery(host: Host) -> Screen:
    from boardlab.firstflat.screens.lottery.explorer import LotteryScreen

    return LotteryScreen(host)


def _chain(host: Host) -> Screen:
    from boardlab.ui.explorers.chain import ChainScreen

    return ChainScreen(host)


def _rules(host: Host) -> Screen:
    from boardlab.ui.explorers.rules_lab import RulesLabScreen

    return RulesLabScreen(host)


def _editor(host: Host) -> Screen:
    from boardlab.ui.editor.screen import EditorScreen

    return EditorScreen(host)


LABS = {
    "position": _position,
    "lottery": _lottery,
    "chain": _chain,
    "rules": _rules,
    "editor": _editor,
}
