"""The `boardlab` command."""

import argparse
import io
import locale
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from boardlab._base.errors import BoardlabError
from boardlab._base.files import as_path
from boardlab._base.text import LANGUAGES, Language
from boardlab._games import games_with
from boardlab.cli import course
from boardlab.cli.binder import binder_link, ref_in

__all__ = ["main"]

_COMMANDS = {
    "lab": "copy the course to your folder and open it in JupyterLab (the default)",
    "class": "start the class server: students join from their phones, with a code",
    "app": "serve the games and lessons as web pages, with no code shown",
    "copy": "copy the course to your folder, and open nothing",
    "link": "print the Binder link of a lesson in your copy of the repository",
    "print": "write a game's board and cards to a web page, to print and play with real dice",
}


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a pipe on Windows may have no "ő"
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "lab")
    parser = _parser()
    args, passed_on = parser.parse_known_args(words)
    if passed_on and not (args.command in ("lab", "app") and passed_on[0].startswith("-")):
        parser.error(f"unrecognized arguments: {' '.join(passed_on)}")
    say = Language(args.lang)
    try:
        _run(args, passed_on, say)
    except BoardlabError as error:
        print(f"boardlab: {say.show(error.message)}", file=sys.stderr)
        return 1
    return 0


def _run(args: argparse.Namespace, passed_on: list[str], say: Language) -> None:
    if args.command == "class":
        from boardlab.hosts.server.app import serve as serve_class

        serve_class(args.host, args.port, args.lang, args.browser, args.url, args.behind_proxy)
        return

    if args.command == "print":
        from boardlab.ui.printables.sheets import save_print_sheet

        path = args.output or course.free_name(Path(f"{args.game}-{args.lang}.html"))
        path = save_print_sheet(path, args.game, args.board, args.lang, large=args.large)
        print(say("cli.printable", file=path))
        return

    page = "" if args.command == "copy" else course.notebook(args.lang, args.lesson)
    if args.command == "link":
        print(binder_link(args.repo_url, f"notebooks/{page}", args.ref, args.app))
        if not args.ref and (ref := ref_in(args.repo_url)):
            print(say("cli.ref_read", ref=ref), file=sys.stderr)
        return

    folder = as_path(args.folder).resolve()
    for note in course.copy_to(folder):
        print(say.show(note), flush=True)
    if args.command == "lab":
        from boardlab.cli.lab import open_lab

        open_lab(folder, page, passed_on)
    elif args.command == "app":
        from boardlab.cli.app import serve

        serve(folder, page, args.host, say, passed_on)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="boardlab",
        description="Learn probability by playing Monopoly and First Flat.",
        epilog="In Hungarian: boardlab --lang hu. A command's options: boardlab COMMAND --help.",
    )
    parser.add_argument("--version", action="version", version=f"boardlab {version('boardlab')}")
    chooser = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    lab, live, app, copy, link, sheet = (
        chooser.add_parser(name, help=text, description=text, allow_abbrev=False)
        for name, text in _COMMANDS.items()
    )
    for command in (lab, live, app, copy, link, sheet):
        command.add_argument(
            "--lang",
            type=str.lower,
            choices=LANGUAGES,
            default=_system_language(),
            help="English or Hungarian (default: %(default)s)",
        )
    for command in (lab, app, link):
        command.add_argument(
            "--lesson", type=int, default=0, metavar="N", help="open this lesson first"
        )
    for command in (lab, app, copy):
        command.add_argument(
            "--folder",
            default=Path("~", "boardlab-course"),
            help="where your copy of the course is kept (default: %(default)s)",
        )
    lab.epilog = "Other options go to JupyterLab, such as --port=8890 and --no-browser."
    app.epilog = "Other options go to Voila, such as --port=8890, --no-browser and --theme=dark."
    for command in (live, app):
        command.add_argument(
            "--host",
            "--ip",
            default="127.0.0.1",
            help="where to listen; 0.0.0.0 lets the network in (default: this machine alone)",
        )
    live.add_argument("--port", type=int, help="default: 8877, or the next that is free")
    live.add_argument("--no-browser", dest="browser", action="store_false", help="open no page")
    live.add_argument("--url", default="", help="the address that students open, if not this one")
    live.add_argument(
        "--behind-proxy", action="store_true", help="believe X-Real-IP about where a visitor is"
    )
    link.add_argument("repo_url", metavar="REPO_URL", help="the public repository's address")
    link.add_argument("--ref", help="a branch, tag or commit (default: the main branch)")
    link.add_argument("--app", action="store_true", help="link to the page with no code shown")
    sheet.add_argument("game", type=str.lower, choices=games_with("printables"))
    sheet.add_argument("--board", help="a board's name, or the path of your own board file")
    sheet.add_argument("--large", action="store_true", help="spread the board over four sheets")
    sheet.add_argument("-o", "--output", metavar="FILE", help="default: GAME-LANG.html")
    return parser


def _system_language() -> str:
    try:
        name = locale.getlocale()[0] or ""
    except ValueError:
        name = ""
    return "hu" if name.lower().startswith("hu") else "en"  # "hu_HU"; Windows: "Hungarian_Hungary"
