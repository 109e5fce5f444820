"""Lesson 4: a streak of dice, a purse, and means that take long to settle."""

from collections.abc import Sequence

from boardlab.lesson import pictures
from boardlab.lesson.activity import Counts
from boardlab.lesson.scene import Drawn, Explorer, Scene, Score, Slider
from boardlab.lesson.shipped.ticket.activity import DESIGN, LOTTERY, Ticket
from boardlab.lesson.tries import Try
from boardlab.ui.markup import Child, el

_BUYERS = 8


def streak(made: Try, text: str) -> Child:
    """The dice land one after another, and the hits shine."""
    throws = (
        pictures.throw(faces, "gold" if turn < made.outcome else "", turn)
        for turn, faces in enumerate(made.throws)
    )
    mood = "good" if made.outcome else ""
    return [pictures.row(throws), pictures.headline(text, mood, len(made.throws))]


class TicketScene(Scene[Ticket]):
    def stage(self, tries: Sequence[Try]) -> Child:
        if not tries:
            return self.waiting(1, face=DESIGN.face)
        last = tries[-1]
        return streak(
            last, self.text("won" if last.detail else "nothing", prize=self.money(last.detail))
        )

    def scores(self, tries: Sequence[Try]) -> list[Score]:
        return [
            (self.text("spent"), self.money(DESIGN.stake * len(tries))),
            (self.text("winnings"), self.money(sum(made.detail for made in tries))),
            (self.text("balance"), self.money(sum(made.cash for made in tries))),
            (self.text("longest"), str(max((made.outcome for made in tries), default=0))),
        ]

    def mood(self, made: Try) -> str:
        return "good" if made.outcome else ""

    def pair_by_pair(self, seats: Sequence[Counts]) -> Child:
        behind = sum((self.activity.estimate(counts) or 0) < DESIGN.stake for counts in seats)
        return el("p", self.text("pairs", behind=behind, seats=len(seats)))

    def explorers(self) -> list[Explorer]:
        tickets = Slider((20, 100, 300, 1_000, 10_000, 100_000), 1_000)
        return [Explorer("settle", self._settle, tickets, again=True)]

    def _settle(self, tickets: int, presses: int) -> Drawn:
        drawn = LOTTERY.sample(_BUYERS * tickets, seed=self.seed + presses)["payout"].to_numpy()
        mean, guess = self.activity.truth(), self.guess or 0
        plot = self.plot("settle", top=max(4 * mean, min(1.1 * guess, 20 * mean)), guess_on="y")
        ends = self.running_means(plot, drawn.reshape(tickets, _BUYERS).T, mean)
        behind = sum(end < DESIGN.stake for end in ends)
        return el("p", self.text("settle.says", behind=behind, buyers=_BUYERS)), plot


SCENE = TicketScene
