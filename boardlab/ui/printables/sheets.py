"""Boards, cards and tables to print, for play with real dice. Any board file will do."""

from pathlib import Path

from boardlab._base.errors import language
from boardlab._base.files import FilePath, as_path, write_atomically
from boardlab._games import game_type
from boardlab.ui.printables.layout import document


def print_sheet(
    game: str,
    board: FilePath | None = None,
    lang: str = "en",
    *,
    rules: object = None,
    large: bool = False,
) -> str:
    """One web page, with no script and no link, that prints on A4 or Letter paper.

    `large` spreads the board over four sheets, to be taped together.
    """
    say = language(lang)
    found, chosen = game_type(game).SPEC.board_and_rules(board, rules)
    pages = game_type(game).SPEC.part("printables")(found, chosen, say, large)
    return document(say(f"printables.{game}.title", board=found.name), say, pages)


def save_print_sheet(
    path: FilePath,
    game: str,
    board: FilePath | None = None,
    lang: str = "en",
    *,
    rules: object = None,
    large: bool = False,
) -> Path:
    """Write `print_sheet` to an HTML file, for a browser to print or to save as PDF."""
    write_atomically(path, print_sheet(game, board, lang, rules=rules, large=large).encode())
    return as_path(path)
