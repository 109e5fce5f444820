"""First Flat's luck: the luck table, the lottery, and the interest that the dice put in reach."""

import msgspec

from boardlab.coach.hindsight import Hindsight
from boardlab.engine.chance import Throw
from boardlab.engine.steps import Event
from boardlab.firstflat.names import EARNING, LUCK, TICKETS
from boardlab.firstflat.odds.luck_odds import luck_lines_at
from boardlab.firstflat.referee.sandbox import ticket_odds
from boardlab.firstflat.routes import WALK, dice_of, distances, routes
from boardlab.firstflat.rules import interest_on
from boardlab.firstflat.view import View

TABLE, LOTTERY, INTEREST = "luck_table", "lottery", "interest"


class FlatLuck(Hindsight):
    """Each outcome counts at its best use, so that a poor choice does not pass for bad luck."""

    SOURCES = (TABLE, LOTTERY, INTEREST)

    _pot = 0

    def notice(self, view: View, event: Event) -> None:
        seat = event.player
        if seat is None:
            return
        match event:
            case Event(kind="roll", amount=int(total)) if event.detail == LUCK:
                self._luck_roll(view, seat, total)
            case Event(kind="roll", detail=str(by), dice=tuple(faces)) if by in (WALK, *TICKETS):
                self._move(view, seat, by, faces)
            case Event(kind="stake", amount=int(pot)):
                self._pot = pot
            case Event(kind="lottery"):
                jackpot = event.detail == "jackpot"
                draws = ticket_odds(view.board, view.rules.lottery, self._pot, jackpot)
                self.expect(seat, LOTTERY, ((draw.payout, float(p)) for draw, p in draws.items()))
                self.got[seat, LOTTERY] += event.cash

    def _luck_roll(self, view: View, seat: int, total: int) -> None:
        holding = msgspec.structs.asdict(view.player(seat))
        holding |= {"cash": view.cash(seat), "jackpot": view.jackpot}
        lines = luck_lines_at(holding, board=view.board, rules=view.rules)
        self.expect(seat, TABLE, ((float(one.worth), float(one.chance)) for one in lines.values()))
        self.got[seat, TABLE] += float(lines[total].worth)

    def _move(self, view: View, seat: int, by: str, faces: tuple[int, ...]) -> None:
        player, board = view.player(seat), view.board
        if not (player.notes or player.housing):
            return

        def in_reach(throw: Throw) -> int:
            stops = routes(board, player.square, distances(by, throw), view.is_minister(seat))
            accounts = (EARNING.get(board.square(stop).kind, ()) for stop in stops)
            balance = max(sum(map(player.count, earning)) for earning in accounts)
            return interest_on(balance, view.rules.interest_percent)

        dice = dice_of(view.rules, by)
        throws = zip(dice.outcomes, dice.weights, strict=True)
        self.expect(
            seat, INTEREST, ((in_reach(one), count / dice.denominator) for one, count in throws)
        )
        throw = dice.showing(faces)
        assert throw is not None
        self.got[seat, INTEREST] += in_reach(throw)
