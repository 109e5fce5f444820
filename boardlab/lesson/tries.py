"""One try of a lesson's experiment, with the computer's dice or with faces that were typed in."""

import random
import re
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, TypeVar

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.engine.chance import MAX_SIDES, Chance, Dice, as_chance

T = TypeVar("T", bound=Hashable)

#: How a rule asks chance. A `Roller` plays it once; `distribution` gives its odds.
Roll = Callable[[Chance[Any]], Any]

MAX_FACES = 40
#: The choice of a try that was made by hand and entered by its outcome, which is its one "face".
ENTERED = "="


class Try(NamedTuple):
    outcome: int
    #: What it gained, or cost if negative.
    cash: int = 0
    #: What the lesson carries into the next try, such as the pot or the token.
    state: Any = None
    #: Whatever else its picture needs.
    detail: Any = None
    throws: tuple[tuple[int, ...], ...] = ()
    choice: str = ""
    real: bool = False


class Roller:
    """Answers a rule's chance steps, and notes the faces. Cards always come from the seed."""

    def __init__(self, seed: int, place: int, faces: Sequence[int] | None = None) -> None:
        self._dice = random.Random(f"{seed} {place} dice").random
        self._cards = random.Random(f"{seed} {place} cards").random
        self._given = None if faces is None else list(faces)
        self.throws: list[tuple[int, ...]] = []

    def __call__(self, chance: Chance[T], hidden: bool = False) -> T:
        chance = as_chance(chance)
        if isinstance(chance, Dice):
            throw: Any = chance.showing(self._throw(chance.sides))
            return throw  # type: ignore[no-any-return]
        sides = len(chance.outcomes)
        is_numbered = sides <= MAX_SIDES and chance.outcomes == tuple(range(1, sides + 1))
        if is_numbered and len(set(chance.weights)) == 1:
            return chance.outcomes[self._throw((sides,))[0] - 1]
        return chance.sample(self._cards())

    def finish(self) -> None:
        if self._given:
            used = sum(map(len, self.throws))
            raise BadInput(Phrase("lesson.faces.too_many", used=used))

    def _throw(self, sides: Sequence[int]) -> tuple[int, ...]:
        faces = tuple(map(self._face, sides))
        self.throws.append(faces)
        return faces

    def _face(self, sides: int) -> int:
        if self._given is None:
            return 1 + int(self._dice() * sides)
        if not self._given:
            raise BadInput(Phrase("lesson.faces.too_few"))
        face = self._given.pop(0)
        if not 1 <= face <= sides:
            raise BadInput(Phrase("lesson.faces.no_such_face", face=face, sides=sides))
        return face


def typed_faces(text: str, large_dice: bool = False) -> tuple[int, ...]:
    """Return the faces in "3 5 2", "3,5,2" or "352". A large die's face may have several digits."""
    if len(text) > 4 * MAX_FACES or not re.fullmatch(r"[\s,;+\-/.]*([0-9][\s,;+\-/.]*)+", text):
        raise BadInput(Phrase("lesson.faces.unreadable"))
    return tuple(map(int, re.findall("[0-9]+" if large_dice else "[0-9]", text)))
