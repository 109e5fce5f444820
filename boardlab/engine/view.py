"""The parts of a bot's view that every game shares."""

from typing import Any, NoReturn, Self, TypeVar

import msgspec

from boardlab.engine.steps import Table

T = TypeVar("T")


class BotTable:
    """A view's `table`: `whim` and `is_bot`. A reach for anything else is refused, and noted."""

    __slots__ = ("is_bot", "touched", "whim")

    def __init__(self, table: Table | None = None) -> None:
        """With no table, it belongs to a position that is only read, and nobody plays."""
        object.__setattr__(self, "touched", [])
        if table is not None:
            object.__setattr__(self, "whim", table.whim)
            object.__setattr__(self, "is_bot", table.is_bot)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        self._refuse(name)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        self._refuse(name)

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __reduce__(self) -> tuple[type[Self], tuple[()]]:
        return type(self), ()

    def _refuse(self, name: str) -> NoReturn:
        # Noted first, as the bot may catch the error.
        self.touched.append(name)
        raise PermissionError("The dice and the cards are not for bots to touch.")


class Meddling(TypeError):
    """Raised at a try to change a view."""


def _read_only(*_: object, **__: object) -> NoReturn:
    raise Meddling("A view can only be read. Try changes on the state of copy.deepcopy(view).")


class ReadOnly(msgspec.Struct, eq=False):
    __setattr__ = __delattr__ = _read_only


class ReadOnlyList(list[T]):
    """For a list that a view works out, where a change would be lost without a word."""

    append = extend = insert = remove = pop = clear = sort = reverse = _read_only
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _read_only

    def __reduce__(self) -> tuple[type[list[T]], tuple[list[T]]]:
        return list, (list(self),)
