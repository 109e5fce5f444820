"""A check, before the lesson, that this computer can run it."""

import platform
import tempfile
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

from boardlab._base.errors import language
from boardlab._base.places import home
from boardlab.classroom.markup import join, tag
from boardlab.classroom.page.panel import Panel, note


class _Report(Panel):
    """Where widgets do not show, a notebook falls back on this text, which then says so."""

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = super()._repr_mimebundle_(**options)  # type: ignore[misc]
        return data | {"text/plain": self.say("lesson.installation.no_widgets")}, metadata


def _games() -> None:
    from boardlab import firstflat, monopoly

    monopoly.landing(exact=True)
    firstflat.lottery()


def _charts() -> None:
    from boardlab.plots import theme
    from boardlab.widgets import plotlyjs

    theme.figure()
    plotlyjs.gzipped()


def _saving() -> None:
    home().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryFile(dir=home()) as file:
        file.write(b"boardlab")


_CHECKS: dict[str, Callable[[], None]] = {"games": _games, "charts": _charts, "saving": _saving}


def check_installation(lang: str = "en") -> Panel:
    """A list of what works here, and of what does not."""
    say = language(lang)
    lines, failed = [tag("div", "✓ ", say("lesson.installation.widgets"))], False
    for name, check in _CHECKS.items():
        try:
            check()
            lines.append(tag("div", "✓ ", say(f"lesson.installation.{name}")))
        except Exception as error:  # Whatever is wrong with this computer is the finding.
            lines.append(tag("div", "✗ ", say(f"lesson.installation.no_{name}"), f" ({error})"))
            failed = True
    versions = {"version": version("boardlab"), "python": platform.python_version()}
    heading = say(f"lesson.installation.{'bad' if failed else 'good'}", **versions)
    report = _Report(lang, "", lambda *_: None)
    report.html = str(join(note("warn" if failed else "good", tag("b", heading), lines)))
    return report
