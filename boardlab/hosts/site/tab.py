"""A browser tab's page, as the site's worker hosts it. `static/worker.js` calls `handle`."""

import itertools
import pickle
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlsplit

import msgspec

from boardlab._base.errors import BoardlabError
from boardlab._base.places import home
from boardlab._base.store import FileStore, Store
from boardlab._base.text import Phrase
from boardlab._base.timers import Timer
from boardlab.hosts.site.front import SiteFront
from boardlab.ui.page import Page
from boardlab.ui.screen import Message, Viewer

T = TypeVar("T")
#: It takes a message as JSON, and the bytes that go with it.
Post = Callable[[str, bytes | None], None]


class _Job(NamedTuple):
    pickled: bytes
    then: Callable[[Any], None]
    failed: Callable[[], None] | None


class _Timer(NamedTuple):
    waiting: dict[int, Callable[[], None]]
    id: int

    def cancel(self) -> None:
        self.waiting.pop(self.id, None)


class SitePage(Page):
    """The page's script keeps its timers and runs its jobs, and tells it of each as an event."""

    def __init__(self, address: str, lang: str, store: Store, post: Post) -> None:
        self.post = post
        self._timers: dict[int, Callable[[], None]] = {}
        self._timer_ids = itertools.count()
        self._jobs: deque[_Job] = deque()
        viewer = Viewer("visitor", lang, "visitor")
        super().__init__(lambda page: SiteFront(page, urlsplit(address)), viewer, store, self._tell)

    def call_later(self, seconds: float, function: Callable[[], None]) -> Timer:
        self._timers[id := next(self._timer_ids)] = function
        self._tell({"type": "timer", "id": id, "seconds": seconds})
        return _Timer(self._timers, id)

    def offload(
        self,
        job: Callable[[], T],
        then: Callable[[T], None],
        failed: Callable[[], None] | None = None,
    ) -> None:
        import cloudpickle

        self._jobs.append(_Job(cloudpickle.dumps(job), then, failed))
        if len(self._jobs) == 1:
            self._tell({"type": "job"}, [self._jobs[0].pickled])

    def take(self, event: Message, content: bytes) -> None:
        if event["type"] == "message":
            self.receive(event["message"], content)
        elif event["type"] == "open":
            self._tell({"type": "opened", "parts": self.parts})
            self.draw_slow_parts()
        else:
            with self.screen.showing_errors():
                if event["type"] == "job_ended":
                    self._finish(content, event.get("cause"))
                elif function := self._timers.pop(event["id"], None):
                    function()
            self.redraw()

    def _finish(self, outcome: bytes, crash: str | None) -> None:
        job = self._jobs.popleft()
        if self._jobs:
            self._tell({"type": "job"}, [self._jobs[0].pickled])
        ended = Phrase("base.unexpected", cause=crash) if crash else Phrase("site.page.stopped")
        result, error = pickle.loads(outcome) if outcome else (None, BoardlabError(ended))
        if error is None:
            job.then(result)
            return
        if job.failed is not None:
            job.failed()
        raise error

    def _tell(self, message: Message, buffers: Sequence[bytes] = ()) -> None:
        self.post(msgspec.json.encode(message).decode(), buffers[0] if buffers else None)


#: A worker serves one tab.
_page: SitePage | None = None


def handle(json: str, content: Any, post: Post) -> None:
    """`content` is a JavaScript array of bytes. The first event is "open"."""
    global _page
    event = msgspec.json.decode(json)
    _page = _page or SitePage(event["address"], event["lang"], FileStore(home()), post)
    _page.take(event, content.to_bytes())
