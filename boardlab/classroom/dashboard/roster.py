"""Every result of a lesson, with what a teacher should know of it; and those that were removed."""

from collections.abc import Mapping, Sequence
from functools import partial

from boardlab._base.names import alphabetical
from boardlab.classroom.dashboard.showing import STYLES, Showing, shown
from boardlab.lesson.results.pooling import Group
from boardlab.lesson.results.result import Result
from boardlab.ui.markup import Child, Element, button, el, row
from boardlab.ui.screen import Host, Screen, action

_COLUMNS = ("nickname", "prediction", "result", "total", "tries", "remarks")
#: The export has them all.
_MOST_ROWS = 150


class Roster(Screen):
    """Only results that are in `showing.kept` can be removed."""

    STYLES = STYLES

    def __init__(self, host: Host, showing: Showing) -> None:
        super().__init__(host)
        self.showing = showing

    @action
    def choose(self, code: str) -> None:
        result = Result.from_code(code)
        self.showing.chosen = None if result == self.showing.chosen else result

    @action
    def remove(self, code: str | None = None) -> None:
        """With no code, all of this lesson's."""
        if kept := self.showing.kept:
            kept.remove(self._stored(code, removed=False))

    @action
    def bring_back(self, code: str | None = None) -> None:
        if kept := self.showing.kept:
            kept.add(self._stored(code, removed=True))

    def parts(self) -> Mapping[str, Child]:
        group, stored, removed = self.showing.group(), self._stored(), self._stored(removed=True)
        sources = group, self.showing.chosen, tuple(stored), tuple(removed)
        return {"page": self.memo("page", sources, partial(self._page, group, stored, removed))}

    def _stored(self, code: str | None = None, removed: bool = False) -> list[Result]:
        kept, wanted = self.showing.kept, None if code is None else Result.from_code(code)
        results = kept.results(self.showing.played, removed=removed) if kept else []
        return results if wanted is None else [one for one in results if one == wanted]

    def _page(self, group: Group | None, stored: list[Result], removed: list[Result]) -> Element:
        return el(
            "div.stack",
            group is not None and self._table(group, {result.code() for result in stored}),
            len(stored) > 1
            and row(button(self.say("pooling.page.remove_all"), {"type": "remove"})),
            bool(removed) and self._removed(removed),
        )

    def _table(self, group: Group, removable: set[str]) -> Element:
        say, words, lesson = self.say, self.say.section("pooling.page"), group.lesson
        namesakes = group.namesakes()
        best = {result.seat or result.nickname.casefold(): result for result in group.counted}

        def line(result: Result, counted: bool) -> Element:
            code, rival = result.code(), best[result.seat or result.nickname.casefold()]
            later = result.tries > rival.tries
            same = not later and (result.counts == rival.counts or not result.seat)
            remarks = {
                "later_try": not counted and later,
                "corrected": not counted and same,
                "same_try": not counted and not later and not same,
                "restarted": counted and result.tries > 1,
                "namesake": counted and result.nickname.casefold() in namesakes,
                "unplanned": counted and result.total != lesson.tries,
                "typed": not result.seat,
            }
            said = [
                say(f"pooling.remark.{k}", planned=lesson.tries)
                for k, holds in remarks.items()
                if holds
            ]
            figures = [result.prediction, lesson.estimate(result.row(lesson.outcomes))]
            name = el(
                "button.plain",
                result.nickname,
                type="button",
                send={"type": "choose", "code": code},
                title=words["choose"],
                disabled=not counted,
                aria_pressed=result == self.showing.chosen,
            )
            label = f"{words['remove']}: {result.nickname}"
            cross = el(
                "button.plain",
                "×",
                type="button",
                send={"type": "remove", "code": code},
                title=label,
                aria_label=label,
            )
            return el(
                "tr" if counted else "tr.aside",
                el("th", name, scope="row"),
                (el("td", shown(lesson, figure, say)) for figure in figures),
                (el("td", say.number(count)) for count in (result.total, result.tries)),
                el("td.remarks", "; ".join(said)),
                el("td", code in removable and cross),
            )

        rows = [(one, True) for one in group.counted] + [(one, False) for one in group.set_aside]
        rows.sort(key=lambda pair: alphabetical(pair[0].nickname))
        rows, more = rows[:_MOST_ROWS], len(rows) - _MOST_ROWS
        head = el("tr", (el("th", words[name], scope="col") for name in _COLUMNS), el("td"))
        table = el("table", el("thead", head), el("tbody", (line(*pair) for pair in rows)))
        return el(
            "div.roster",
            table,
            more > 0 and el("p", say("pooling.report.more", count=more)),
            data_scrolls=True,
        )

    def _removed(self, removed: Sequence[Result]) -> Element:
        say, back = self.say, self.say("pooling.page.bring_back")

        def one(result: Result) -> Element:
            label = say("pooling.page.removed_result", name=result.nickname, total=result.total)
            send = {"type": "bring_back", "code": result.code()}
            return el("li", label, " ", button(back, send, aria_label=f"{back}: {result.nickname}"))

        return el(
            "details",
            el("summary", say("pooling.page.removed_results", count=len(removed))),
            len(removed) > 1 and button(say("pooling.page.bring_all"), {"type": "bring_back"}),
            el("ul.list", map(one, removed[:_MOST_ROWS])),
        )
