"""A check, before the lesson, that this computer can run it."""

import platform
import tempfile
from collections.abc import Callable
from importlib.metadata import version

from boardlab._base.errors import language
from boardlab._base.places import home
from boardlab.hosts.jupyter.host import ScreenWidget
from boardlab.hosts.jupyter.saving import Still
from boardlab.lesson.pictures import notice
from boardlab.lesson.steps.step import Step
from boardlab.ui.markup import Child, el
from boardlab.ui.screen import Host, Screen


class _Report(Screen):
    STYLES = Step.STYLES

    def __init__(self, host: Host, findings: Child) -> None:
        super().__init__(host)
        self._findings = findings

    def parts(self) -> dict[str, Child]:
        return {"page": self._findings}


class _ReportWidget(ScreenWidget[_Report]):
    def _still(self) -> Still:
        return [el("p", repr(self))]

    def __repr__(self) -> str:
        """Where widgets do not show, a notebook falls back on this text, which then says so."""
        return language(self.lang)("lesson.installation.no_widgets")


def _games() -> None:
    from boardlab import firstflat, monopoly

    monopoly.landing(exact=True)
    firstflat.lottery()


def _charts() -> None:
    from boardlab.plots import theme
    from boardlab.ui import plotlyjs

    theme.figure()
    plotlyjs.gzipped()


def _saving() -> None:
    home().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=home()) as file:
        file.write(b"boardlab")


_CHECKS: dict[str, Callable[[], None]] = {"games": _games, "charts": _charts, "saving": _saving}


def check_installation(lang: str = "en") -> _ReportWidget:
    """A list of what works here, and of what does not."""
    say = language(lang)
    lines, failed = [el("div", "✓ " + say("lesson.installation.widgets"))], False
    for name, check in _CHECKS.items():
        try:
            check()
            lines.append(el("div", "✓ " + say(f"lesson.installation.{name}")))
        except Exception as error:  # Whatever is wrong with this computer is the finding.
            lines.append(el("div", "✗ " + say(f"lesson.installation.no_{name}"), f" ({error})"))
            failed = True
    versions = {"version": version("boardlab"), "python": platform.python_version()}
    heading = say(f"lesson.installation.{'bad' if failed else 'good'}", **versions)
    findings = notice("warn" if failed else "good", el("b", heading), lines)
    return _ReportWidget(lambda host: _Report(host, findings), lang)
