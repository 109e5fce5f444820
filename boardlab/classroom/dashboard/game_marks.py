"""The gradebook's columns for games: each student's place, luck and choices in each deal."""

from datetime import date
from functools import partial

from boardlab._base.text import Language
from boardlab.classroom.model.table_report import Deal, Result, StoredTable, by_deal, report
from boardlab.classroom.model.tables import ClassTables
from boardlab.ui.markup import Child, el
from boardlab.ui.screen import Host


class GameMarks:
    """The games are played again to be reviewed, in a job for each deal."""

    def __init__(self, host: Host, tables: ClassTables) -> None:
        self._host, self._tables = host, tables
        self._read_at: object = None
        self._stored: dict[int, list[StoredTable]] = {}
        #: Whether a job is out. After one has failed, no more are started.
        self.is_counting = False

    def deals(self, lang: str) -> list[Deal]:
        """Returns those that are reviewed so far. The page is redrawn for each further one."""
        tables = self._tables
        if (now := [(table.id, table.is_over) for table in tables.in_use]) != self._read_at:
            dealt = by_deal(tables.stored())
            self._stored = {hash(tuple(table.save for table in one)): one for one in dealt}
            self._read_at = now
        for saves, stored in self._stored.items():
            if (lang, saves) not in tables.reports and not self.is_counting:
                self.is_counting = True
                self._host.offload(partial(report, stored, lang), partial(self._take, lang, saves))
        return [deal for saves in self._stored for deal in tables.reports.get((lang, saves), ())]

    def _take(self, lang: str, saves: int, deals: list[Deal]) -> None:
        self._tables.reports[lang, saves] = [deal._replace(counted=[]) for deal in deals]
        self.is_counting = False


def heading(deal: Deal) -> str:
    return f"{deal.title}, {date.fromtimestamp(deal.dealt)}" if deal.dealt else deal.title


def cell(deal: Deal, student: int | None, say: Language) -> Child:
    played = [one for one in deal.players if student and one.person == student]
    return [_mark(one, say) for one in played] or "–"


def _mark(result: Result, say: Language) -> Child:
    own = result.own
    if not result.over:
        return el("div.bl-muted", say("live.marks.unfinished"))
    choices = own.choices > 0 and say("live.marks.choices", good=own.good, choices=own.choices)
    place = el("b", say("live.marks.place", place=own.place))
    luck = own.luck_text and el("div.bl-muted", say("live.marks.luck", luck=own.luck_text))
    return el("div.bl-figure", place, choices and f" · {choices}", luck)
