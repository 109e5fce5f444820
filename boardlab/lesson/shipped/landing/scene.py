"""Lesson 8: a token that leaves its counts on the board, and rules to switch on."""

from collections.abc import Sequence

from boardlab.lesson import pictures
from boardlab.lesson.activity import Counts
from boardlab.lesson.scene import Drawn, Explorer, Scene, Score, Slider
from boardlab.lesson.shipped.landing.activity import STAGES, Landing
from boardlab.lesson.small_board import route_of, small_board
from boardlab.lesson.tries import Try
from boardlab.plots import theme
from boardlab.ui.markup import Child, el


class LandingScene(Scene[Landing]):
    def stage(self, tries: Sequence[Try]) -> Child:
        board = self.activity.board
        if not tries:
            return [small_board(board, self.say, [0]), el("div.bl-middle", self.waiting(2))]
        last, start = tries[-1], tries[-2].outcome if len(tries) > 1 else 0
        trip, text = last.detail, self._name(last.outcome)
        if trip.jailed:
            text = self.text(f"jailed.{trip.jailed}")
        elif len(trip.stops) > 1:
            text = self.text("by_card", square=text)
        return [
            small_board(board, self.say, route_of(board, start, trip), self.activity.counts(tries)),
            el(
                "div.bl-middle",
                pictures.row(pictures.throw(last.throws[0])),
                pictures.headline(text, self.mood(last)),
            ),
        ]

    def scores(self, tries: Sequence[Try]) -> list[Score]:
        counts = self.activity.counts(tries)
        leaders = [square for square, count in enumerate(counts) if count == max(counts)]
        leader = self.text("tie", count=len(leaders)) if leaders[1:] else self._name(leaders[0])
        return [
            (self.text("corner"), str(counts[self.activity.jail])),
            (self.text("leader"), leader if tries else "–"),
        ]

    def mood(self, made: Try) -> str:
        return "bad" if made.outcome == self.activity.jail else ""

    def pair_by_pair(self, seats: Sequence[Counts]) -> Child:
        jail = self.activity.jail
        leads = sum(sorted(counts)[-2] < counts[jail] for counts in seats)
        return el("p", self.text("pairs", leads=leads, seats=len(seats), jail=jail))

    def explorers(self) -> list[Explorer]:
        rules = Slider(STAGES, STAGES[0], lambda on: self.text(f"rules.{on}"))
        return [Explorer("rules", self._rules, rules)]

    def _rules(self, stage: str) -> Drawn:
        board, shares = self.activity.board, self.activity.long_run(stage)
        colours = {group.id: group.colour for group in board.groups}
        top = 1.15 * max(self.activity.figures["corner"], min(self.guess or 0, 0.2))
        plot, squares = self.plot("rules", True, top, guess_on="y"), self.activity.outcomes
        plot.bars(squares, shares, [colours.get(one.group, theme.MUTED) for one in board.squares])
        plot.data[0]["hovertext"] = [theme.plain(self._name(square)) for square in squares]
        corner = self.say.percent(shares[self.activity.jail], 2)
        return el("p", self.text("rules.says", corner=corner)), plot

    def _name(self, square: int) -> str:
        return self.say.show(self.activity.board.squares[square].name)


SCENE = LandingScene
