"""The `boardlab` command."""

import argparse
import io
import locale
import sys
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.files import as_path
from boardlab._base.text import LANGUAGES, Language, Phrase
from boardlab._games import games_with
from boardlab.cli import course
from boardlab.cli.binder import binder_link, ref_in

__all__ = ["main"]

_USUAL_FOLDER = Path("~", "boardlab-course")
_COMMANDS = {
    "lab": "copy the course to your folder and open it in JupyterLab (the default)",
    "class": "start the class server: students join from their phones, with a code",
    "app": "start the same server for visitors with no class: games, lessons and labs",
    "site": "write the games and lessons as a static site, which runs in the browser",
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
    if passed_on and not (args.command == "lab" and passed_on[0].startswith("-")):
        parser.error(f"unrecognized arguments: {' '.join(passed_on)}")
    say = Language(args.lang)
    try:
        _run(args, passed_on, say)
    except BoardlabError as error:
        print(f"boardlab: {say.show(error.message)}", file=sys.stderr)
        return 1
    return 0


def _run(args: argparse.Namespace, passed_on: list[str], say: Language) -> None:
    if args.command in ("class", "app"):
        _serve(args)
        return

    if args.command == "site":
        from boardlab.cli.site import serve_site, write_site

        write_site(as_path(args.out), _use_course(args), say)
        if args.serve:
            serve_site(as_path(args.out), args.port, args.browser, say)
        return

    if args.command == "print":
        from boardlab.ui.printables.sheets import save_print_sheet

        path = args.output or course.free_name(Path(f"{args.game}-{args.lang}.html"))
        path = save_print_sheet(path, args.game, args.board, args.lang, large=args.large)
        print(say("cli.printable", file=path))
        return

    if args.command == "link":
        print(binder_link(args.repo_url, args.lang, args.lesson, args.ref, args.app))
        if not args.ref and (ref := ref_in(args.repo_url)):
            print(say("cli.ref_read", ref=ref), file=sys.stderr)
        return

    page = course.notebook(args.lang, args.lesson) if args.command == "lab" else ""
    folder = as_path(args.folder).resolve()
    for note in course.copy_to(folder, for_teacher=args.command == "lab" or args.teacher):
        print(say.show(note), flush=True)
    if args.command == "lab":
        from boardlab.cli.lab import open_lab
        from boardlab.lesson.catalogue import use_folder

        use_folder(folder)
        open_lab(folder, page, passed_on)


def _serve(args: argparse.Namespace) -> None:
    from boardlab.hosts.server.app import Options, serve
    from boardlab.hosts.server.school.visitors import todays_token

    _use_course(args)
    options = Options(
        args.host, args.port, args.lang, args.browser, args.url, args.behind_proxy, args.theme
    )
    if args.command == "app":
        options = replace(options, token=todays_token() if args.token else "", lesson=args.lesson)
    serve(options)


def _use_course(args: argparse.Namespace) -> Path:
    """Returns the course folder, whose own lessons and boards are offered from now on."""
    from boardlab.lesson.catalogue import use_folder

    folder = as_path(args.folder)
    if not folder.is_dir() and args.folder is not _USUAL_FOLDER:
        raise BadInput(Phrase("cli.not_a_folder", folder=folder))
    use_folder(folder)
    return folder


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="boardlab",
        description="Learn probability by playing Monopoly and First Flat.",
        epilog="In Hungarian: boardlab --lang hu. A command's options: boardlab COMMAND --help.",
    )
    parser.add_argument("--version", action="version", version=f"boardlab {version('boardlab')}")
    chooser = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    lab, live, app, site, copy, link, sheet = (
        chooser.add_parser(name, help=text, description=text, allow_abbrev=False)
        for name, text in _COMMANDS.items()
    )
    for command in (lab, live, app, site, copy, link, sheet):
        command.add_argument(
            "--lang",
            type=str.lower,
            choices=LANGUAGES,
            default=_system_language(),
            help="English or Hungarian (default: %(default)s)",
        )
    for command in (lab, link):
        command.add_argument(
            "--lesson", type=int, default=0, metavar="N", help="open this lesson first"
        )
    app.add_argument("--lesson", default="", help="open this lesson first, by number or name")
    for command in (lab, live, app, site, copy):
        command.add_argument(
            "--folder",
            default=_USUAL_FOLDER,
            help="your course folder, with my-lessons/ and boards/ (default: %(default)s)",
        )
    lab.epilog = "Other options go to JupyterLab, such as --port=8890 and --no-browser."
    for command, port in ((live, 8877), (app, 8866)):
        _add_server_options(command, port)
    app.add_argument(
        "--no-token", dest="token", action="store_false", help="let in whoever reaches the server"
    )
    site.add_argument("out", metavar="OUT", help="a new folder, or one with an earlier site")
    site.add_argument("--serve", action="store_true", help="then serve it, to this machine alone")
    site.add_argument("--port", type=int, default=8855, help="default: %(default)s")
    site.add_argument("--no-browser", dest="browser", action="store_false", help="open no page")
    copy.add_argument("--teacher", action="store_true", help="copy the guides and keys too")
    link.add_argument("repo_url", metavar="REPO_URL", help="the public repository's address")
    link.add_argument("--ref", help="a branch, tag or commit (default: the main branch)")
    link.add_argument("--app", action="store_true", help="link to the pages with no code shown")
    sheet.add_argument("game", type=str.lower, choices=games_with("printables"))
    sheet.add_argument("--board", help="a board's name, or the path of your own board file")
    sheet.add_argument("--large", action="store_true", help="spread the board over four sheets")
    sheet.add_argument("-o", "--output", metavar="FILE", help="default: GAME-LANG.html")
    return parser


def _add_server_options(command: argparse.ArgumentParser, port: int) -> None:
    add = command.add_argument
    add(
        "--host",
        default="127.0.0.1",
        help="where to listen; 0.0.0.0 lets the network in (default: this machine alone)",
    )
    add("--port", type=int, help=f"default: {port}, or the next that is free")
    add("--no-browser", dest="browser", action="store_false", help="open no page")
    add("--url", default="", help="the address that students open, if not this one")
    add("--behind-proxy", action="store_true", help="believe X-Real-IP about where a visitor is")
    add("--theme", choices=("light", "dark"), default="", help="default: as each device has it")


def _system_language() -> str:
    try:
        name = locale.getlocale()[0] or ""
    except ValueError:
        name = ""
    return "hu" if name.lower().startswith("hu") else "en"  # "hu_HU"; Windows: "Hungarian_Hungary"
