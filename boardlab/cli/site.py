"""`boardlab site`: write the static site, and serve it to try it."""

import webbrowser
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from boardlab._base.errors import BadInput
from boardlab._base.text import Language, Phrase
from boardlab.hosts.site.build import build
from boardlab.lesson import catalogue
from boardlab.ui.own_boards import board_mistakes


class _Files(SimpleHTTPRequestHandler):
    # Windows may have scripts registered as plain text, which a browser refuses to run.
    extensions_map = {".js": "text/javascript"}  # noqa: RUF012 - the base class declares it

    def log_message(self, format: str, *args: object) -> None:
        """Visits are not written down."""


def write_site(out: Path, course: Path, say: Language) -> None:
    for mistake in [*catalogue.mistakes(), *board_mistakes()]:
        print(say.show(mistake))
    build(out, course, lambda step: print(say.show(step), flush=True))
    if own := [path.name for path in sorted(course.glob("my-lessons/*.toml"))]:
        print(say("site.build.own", lessons=own))
    print(say("site.build.done", folder=out), flush=True)


def serve_site(out: Path, port: int, browser: bool, say: Language) -> None:
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(_Files, directory=str(out)))
    except (OSError, OverflowError) as error:
        place = {"host": "127.0.0.1", "port": str(port), "cause": str(error)}
        raise BadInput(Phrase("server.start.cannot_listen", **place)) from error
    url = f"http://127.0.0.1:{server.server_port}/"
    print(say("site.build.serving", url=url), flush=True)
    if browser:
        webbrowser.open(f"{url}?lang={say.code}")
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()
