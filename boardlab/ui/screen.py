"""A screen: plain Python that draws trees of elements, and handles what a viewer presses."""

import inspect
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple, Protocol, TypeVar, get_type_hints

import msgspec

from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.observers import Observer, Observers
from boardlab._base.store import Store
from boardlab._base.text import Language, Phrase
from boardlab._base.timers import Timer
from boardlab.ui.behaviours import inner_screen
from boardlab.ui.markup import Child, Part

STATIC = Path(__file__).parent / "static"

Message = dict[str, Any]
T = TypeVar("T")
Method = TypeVar("Method", bound=Callable[..., None])


@dataclass
class Viewer:
    """Who is looking. The host decides this, never the page."""

    id: str = "owner"
    lang: str = "en"
    #: The owner runs the notebook, and may do anything, such as name a file on this machine.
    role: Literal["owner", "teacher", "student", "visitor"] = "owner"
    #: The seats that they play at a shared table; None where the table is theirs alone.
    seats: frozenset[int] | None = None


class Host(Protocol):
    """What a screen is handed."""

    viewer: Viewer
    store: Store
    #: Notified when the page's connection comes or goes.
    presence: Observers

    @property
    def online(self) -> bool: ...

    def call_later(self, seconds: float, function: Callable[[], None]) -> Timer:
        """Call the function once, between two messages. It calls `redraw` if it needs to."""

    def redraw(self) -> None:
        """Something shown has changed by no message of this viewer's."""

    def redraw_only(self, screen: "Screen") -> None:
        """Like `redraw`, for a change that shows in this screen and those inside it alone."""

    def download(self, file: str, content: bytes) -> None: ...

    def offload(
        self,
        job: Callable[[], T],
        then: Callable[[T], None],
        failed: Callable[[], None] | None = None,
    ) -> None:
        """Long work. The server pickles `job` at once, runs it elsewhere, and calls `then` later.

        If the job raises or is refused, `failed` is called in its place, and the error is shown.
        """


class _Action(NamedTuple):
    method: Callable[..., None]
    parameters: Mapping[str, inspect.Parameter]
    types: Mapping[str, Any]


def action(method: Method) -> Method:
    """Let the page call this method, by a message whose "type" is its name.

    Its parameters are filled from the message, and checked against their annotations. `fields`
    holds the form that the message came from, and `content` an uploaded file.
    """
    parameters = dict(list(inspect.signature(method).parameters.items())[1:])
    types = get_type_hints(method, include_extras=True)
    method.__dict__["action"] = _Action(method, parameters, types)
    return method


class Screen:
    """One viewer's view. What several viewers share is an object of its own, which it watches."""

    #: Its stylesheets. They apply to this screen alone.
    STYLES: Sequence[Path] = ()
    #: The actions that the page takes by itself. They leave an error there to be read.
    UNPROMPTED: ClassVar[frozenset[str]] = frozenset()

    _actions: ClassVar[dict[str, _Action]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = {name: item.action for name, item in vars(cls).items() if hasattr(item, "action")}
        cls._actions = cls._actions | own

    def __init__(self, host: Host) -> None:
        self.host = host
        #: The screens inside this one, each shown where `inner_screen(name)` stands.
        self.inner: dict[str, Screen] = {}
        #: A refusal and a success. Each shows beside the control last used, until the next action.
        self.error: Phrase | str = ""
        self.notice: Phrase | str = ""
        #: Of the last unexpected error, for a bug report.
        self.traceback = ""
        self._watched: list[tuple[Observers, Observer]] = []
        self._nested: dict[str, object] = {}
        self._memos: dict[str, tuple[object, Any]] = {}

    @property
    def viewer(self) -> Viewer:
        return self.host.viewer

    @property
    def say(self) -> Language:
        return Language(self.viewer.lang)

    @property
    def blocks_input(self) -> bool:
        """While this is true, nothing that is pressed in an inner screen gets through."""
        return False

    @property
    def is_self_contained(self) -> bool:
        """Whether its actions change no screen around it, other than by notifying observers."""
        return False

    def nest(self, name: str, make: Callable[[], "Screen"] | None, about: object = None) -> Child:
        """Show an inner screen, made anew when `about` changes; with no `make`, close it."""
        if name in self.inner and (make is None or self._nested.get(name) != about):
            self.inner.pop(name).close()
        if make is None:
            return None
        if name not in self.inner:
            self.inner[name], self._nested[name] = make(), about
        return inner_screen(name)

    def watch(self, observers: Observers, when: Callable[[], bool] = lambda: True) -> None:
        """Be drawn again whenever they are notified, until this screen is closed."""

        def redraw() -> None:
            if when():
                self.host.redraw()

        observers.add(redraw)
        self._watched.append((observers, redraw))

    def parts(self) -> Mapping[str, Part]:
        """The tree "page", and one for each `slot` in it. Only those that change are sent."""
        raise NotImplementedError

    def slow_parts(self) -> Mapping[str, Part]:
        """Parts such as charts, which are worked out once the others are on their way."""
        return {}

    def close(self) -> None:
        """The viewer has gone: stop watching what is shared."""
        for observers, redraw in self._watched:
            observers.discard(redraw)
        for screen in self.inner.values():
            screen.close()

    def handle(self, message: Message, content: bytes = b"") -> None:
        kind = str(message.get("type"))
        with self.showing_errors():
            if kind not in self._actions:
                raise BadInput(Phrase("base.bad_message"))
            called = self._actions[kind]
            called.method(self, **_arguments(called, message | {"content": content}))

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """Show what the block raises as the screen's error. A host would put it in a log."""
        try:
            yield
        except BoardlabError as error:
            self.error = error.message
        except Exception as error:
            self.traceback = traceback.format_exc()
            self.error = Phrase("base.unexpected", cause=f"{type(error).__name__}: {error}")

    def memo(self, name: str, sources: object, draw: Callable[[], T]) -> T:
        """What `draw` gave last time, unless the sources or the language have changed since."""
        now = self.viewer.lang, sources
        if name not in self._memos or self._memos[name][0] != now:
            self._memos[name] = now, draw()
        kept: T = self._memos[name][1]
        return kept


def _arguments(called: _Action, message: Message) -> dict[str, Any]:
    try:
        return {
            name: msgspec.convert(message[name], called.types[name])
            for name, parameter in called.parameters.items()
            if name in message or parameter.default is parameter.empty
        }
    except (KeyError, msgspec.ValidationError) as error:
        raise BadInput(Phrase("base.bad_message")) from error
