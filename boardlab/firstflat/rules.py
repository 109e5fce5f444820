"""The options that a game is played with: its dice, its start and its lottery."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass
from types import EllipsisType
from typing import Self

from boardlab._base.errors import BadInput, brief_repr, whole_number
from boardlab._base.text import Phrase
from boardlab.engine.chance import MAX_SIDES, checked_sides
from boardlab.engine.options import Options

MAX_MONEY = 1_000_000_000
MAX_CARDS = 1_000_000
MAX_HITS = 50


def interest_on(balance: int, percent: int) -> int:
    # The limit keeps compound interest, in a game of very many rounds, within a table's integers.
    return min(balance * percent // 100, MAX_MONEY)


def _check(holder: object, field: str, least: int, most: int) -> None:
    object.__setattr__(holder, field, whole_number(getattr(holder, field), field, least, most))


@dataclass(frozen=True, init=False)
class Lottery(Options):
    """A lottery's design. One die is rolled for as long as it shows a hit.

    sides: the die's.
    hit: the face that is a hit; by default 5, or the highest face of a smaller die.
    prizes: the prizes for one hit, two hits and so on.
    factor: past the end of `prizes`, each hit multiplies the prize by this.
    cap: the hit that ends the streak; by default the last of the `prizes` given. With no `prizes`,
        or with a `factor`, it is the fifth at least. None has no end, which only the models take.
    stake, jackpot_stake: the price of the plain ticket, and of the one that can win the pot.
    jackpot_hits: the hits that win the pot.
    """

    sides: int = 6
    hit: int | None = None
    prizes: tuple[int, ...] = (5,)
    factor: int = 5
    cap: int | None = 5
    stake: int = 1
    jackpot_stake: int = 5
    jackpot_hits: int = 2

    def __init__(
        self,
        sides: int = sides,
        hit: int | None = hit,
        prizes: Sequence[int] | EllipsisType = ...,
        factor: int | EllipsisType = ...,
        cap: int | EllipsisType | None = ...,
        stake: int = stake,
        jackpot_stake: int = jackpot_stake,
        jackpot_hits: int = jackpot_hits,
    ) -> None:
        given = (sides, hit, prizes, factor, cap, stake, jackpot_stake, jackpot_hits)
        for field, value in zip(dataclasses.fields(self), given, strict=True):
            object.__setattr__(self, field.name, field.default if value is ... else value)
        self.__post_init__()
        if cap is ... and prizes is not ...:
            least = 1 if factor is ... else Lottery.cap or 1
            object.__setattr__(self, "cap", max(len(self.prizes), least))

    def __post_init__(self) -> None:
        _check(self, "sides", 2, MAX_SIDES)
        if self.hit is not None:
            _check(self, "hit", 1, self.sides)
        if self.cap is not None:
            _check(self, "cap", 1, MAX_HITS)
        if not isinstance(self.prizes, list | tuple) or not 1 <= len(self.prizes) <= MAX_HITS:
            raise BadInput(Phrase("firstflat.input.prizes", most=MAX_HITS))
        prizes = tuple(whole_number(prize, "prizes", 0, MAX_MONEY) for prize in self.prizes)
        object.__setattr__(self, "prizes", prizes)
        _check(self, "factor", 1, 100)
        _check(self, "stake", 0, MAX_MONEY)
        _check(self, "jackpot_stake", 0, MAX_MONEY)
        _check(self, "jackpot_hits", 1, MAX_HITS)

    @property
    def face(self) -> int:
        return self.hit or min(5, self.sides)

    def price(self, jackpot: bool) -> int:
        return self.jackpot_stake if jackpot else self.stake

    def prize(self, hits: int) -> int:
        """What the bank pays for a streak, the jackpot apart."""
        listed = len(self.prizes)
        if hits <= listed:
            return self.prizes[hits - 1] if hits else 0
        prize: int = self.prizes[-1] * self.factor ** (hits - listed)
        return prize


@dataclass(frozen=True)
class Rules(Options):
    """The defaults are the rulebook's. Prices and tables are in the board file.

    dice: the sides of each die of a move, which a train ticket rolls again.
    plane_dice: a plane ticket's dice. The player takes any one of them, or their sum.
    luck_dice: the luck roll's dice. A sum that the luck table lacks does nothing.
    tickets_per_move, tickets_per_visit: how many may be used, and bought, at a time.
    interest_percent: what savings earn on an interest square.
    salary_factor, start_work, start_study: house rules that shorten the game.
    """

    dice: tuple[int, ...] = (6,)
    plane_dice: tuple[int, ...] = (6, 6)
    luck_dice: tuple[int, ...] = (6, 6, 6)
    start_cash: int = 50
    start_jackpot: int = 0
    tickets_per_move: int = 2
    tickets_per_visit: int = 3
    interest_percent: int = 10
    salary_factor: int = 1
    start_work: int = 0
    start_study: int = 0
    lottery: Lottery = Lottery()

    def __post_init__(self) -> None:
        for field in ("dice", "plane_dice", "luck_dice"):
            try:
                object.__setattr__(self, field, checked_sides(getattr(self, field)))
            except BadInput as error:
                where = Phrase("firstflat.input.in", place=field, cause=error.message)
                raise BadInput(where) from error
        _check(self, "start_cash", 0, MAX_MONEY)
        _check(self, "start_jackpot", 0, MAX_MONEY)
        _check(self, "tickets_per_move", 0, 10)
        _check(self, "tickets_per_visit", 1, 10)
        _check(self, "interest_percent", 0, 100)
        _check(self, "salary_factor", 1, 100)
        _check(self, "start_work", 0, 100)
        _check(self, "start_study", 0, 100)
        if not isinstance(self.lottery, Lottery):
            raise BadInput(Phrase("firstflat.input.lottery", got=brief_repr(self.lottery)))
        if self.lottery.cap is None or self.lottery.prize(self.lottery.cap) > MAX_MONEY:
            raise BadInput(Phrase("firstflat.input.lottery_cap", most=MAX_MONEY))

    @classmethod
    def quick(cls, base: Self | None = None) -> Self:
        """A house rule for one lesson: a head start and higher pay, on top of `base`.

        No price and no chance changes, so the models of the full game hold for it too.
        """
        return dataclasses.replace(
            base or cls(), start_cash=1000, salary_factor=6, start_work=2, start_study=2
        )
