"""Starting the server, for `boardlab class` and `boardlab app`."""

import asyncio
import signal
import sqlite3
import threading
import webbrowser
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode

from tornado.ioloop import PeriodicCallback

from boardlab._base.errors import BadInput
from boardlab._base.places import home
from boardlab._base.text import Language, Phrase
from boardlab.hosts.server import limits
from boardlab.hosts.server.addresses import Addresses, public_address
from boardlab.hosts.server.handlers import application
from boardlab.hosts.server.listener import Listener
from boardlab.hosts.server.loop import new_loop
from boardlab.hosts.server.network import own_addresses
from boardlab.hosts.server.school.school import School
from boardlab.hosts.server.tabs import Tabs
from boardlab.hosts.server.tidying import Tidying
from boardlab.hosts.server.warming import warm_up
from boardlab.lesson import catalogue
from boardlab.ui.own_boards import board_mistakes

#: A laptop gets a new address when it changes its network.
_NETWORK_MS = 10_000
_CLASS_PORTS, _APP_PORTS = range(8877, 8887), range(8866, 8876)


@dataclass(frozen=True)
class Options:
    host: str
    #: None takes the usual port, or the next that is free.
    port: int | None
    lang: str
    opens_browser: bool
    url: str
    behind_proxy: bool
    #: "light" or "dark"; "" follows each device.
    theme: str
    #: `boardlab app` gives the token that lets visitors in, or "" to let everyone in.
    token: str | None = None
    #: The visitors' address leads to this lesson.
    lesson: str = ""


def serve(options: Options) -> None:
    with suppress(KeyboardInterrupt), asyncio.Runner(loop_factory=new_loop) as runner:
        runner.run(_run(options))


async def _run(options: Options) -> None:
    say = Language(options.lang)
    if options.lesson:
        catalogue.named(options.lesson)
    usual = _CLASS_PORTS if options.token is None else _APP_PORTS
    ports = usual if options.port is None else [options.port]
    listener = Listener(options.host, ports, options.behind_proxy)
    public = options.url and public_address(options.url)
    school = School(home(), Addresses(options.host, listener.port, public, listener.move_to))
    with _alone_in(home()), closing(school.records), closing(Tabs(school, options.lang)) as tabs:
        tabs.theme, school.visitors.token = options.theme, options.token
        for mistake in [*catalogue.mistakes(), *board_mistakes()]:
            print(say("server.start.mistake", mistake=say.show(mistake)))
        warm_up(say)
        await _follow_network(school)
        listener.start(application(tabs))
        PeriodicCallback(Tidying(school), 1000 * limits.TIDYING_SECONDS).start()
        PeriodicCallback(lambda: _follow_network(school), _NETWORK_MS).start()
        first_page = _announce(school, options, say)
        if options.opens_browser:
            threading.Thread(target=webbrowser.open, args=[first_page], daemon=True).start()
        await _until_stopped()


def _announce(school: School, options: Options, say: Language) -> str:
    """Prints the addresses. Returns the one that the owner's browser opens."""
    addresses, owner = school.addresses, school.teachers.owner
    here, phones = addresses.for_owner, addresses.for_phones()
    if options.token is None:
        # A browser's history keeps what it opens, so it gets a key that works only once.
        query, first_page = "", f"{here}teacher#key={school.teachers.one_time_key(owner)}"
    else:
        asked = {"token": options.token, "lesson": options.lesson}
        query = urlencode({name: value for name, value in asked.items() if value})
        query = query and f"?{query}"
        first_page = here + query
        print(say("server.start.visitors", url=first_page))
    print(say("server.start.teacher", url=f"{here}teacher#key={owner.key}"))
    if phones is None:
        print(say("server.start.alone"))
    else:
        print(say("server.start.students", url=phones + query))
        for other in list(addresses.choices.values())[1:]:
            print(say("server.start.other_address", url=other + query))
    print(say("server.start.stored", file=school.records.path), flush=True)
    return first_page


async def _follow_network(school: School) -> None:
    found = await asyncio.to_thread(own_addresses)
    if found != school.addresses.own:
        school.addresses.own = found
        school.watchers.notify()


async def _until_stopped() -> None:
    stopped = asyncio.Event()
    with suppress(NotImplementedError):  # Windows has no such handlers.
        for name in ("SIGTERM", "SIGHUP"):
            if signal.getsignal(number := getattr(signal, name)) != signal.SIG_IGN:  # as by nohup
                asyncio.get_running_loop().add_signal_handler(number, stopped.set)
    await stopped.wait()


@contextmanager
def _alone_in(folder: Path) -> Iterator[None]:
    """Two servers would each hold their own copy of a game. The lock dies with its process."""
    with closing(sqlite3.connect(folder / "class-server.lock", timeout=1)) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            raise BadInput(Phrase("server.start.running", folder=folder)) from error
        yield
