"""The scenes of `benchmarks.holds`, each as large as the limits allow.

A part yields a scene's name, and then plays it.
"""

from boardlab import firstflat, monopoly
from boardlab._games import GAMES
from boardlab.engine.boards import MAX_BOARD_BYTES, board_text
from boardlab.hosts.server import limits
from boardlab.lesson import catalogue
from tests.own_boards import long_firstflat, long_monopoly, monopoly_board

NONSENSE = "nonsense.json", b"[" * limits.UPLOAD_BYTES


def visit(server, query, steps, first=None, **options):
    """`first` is a file that is opened before all else."""
    tab = server.open(f"?{query}")
    if first:
        upload = {"type": "upload", "file": "first", "size": len(first), "to": "/inside/"}
        server.send(tab, "TableScreen", upload, first)
        assert not tab.error, tab.error
    server.crawl(tab, steps, **options)
    server.close_tab(tab)


def longest_save(play):
    """Returns the save of nearly the most rounds that can be uploaded."""
    rounds = 100 * limits.UPLOAD_BYTES // len(play(100).journal.pack())
    while len(save := play(rounds).journal.pack()) > limits.UPLOAD_BYTES:
        rounds = rounds * 9 // 10
    return save


def largest_games():
    six_dice = long_monopoly(120, dice=(6,) * 6, doubles_limit=10, jail_turns=20)
    ten, large_dice = list("ABCDEFGHIJ"), monopoly.Rules(dice=(100, 100))
    return {
        "120 squares, six dice": monopoly.Game(ten, six_dice, seed=1, bots=["B"]),
        "dice of 100 sides": monopoly.Game(ten, rules=large_dice, seed=1, bots=["B"]),
        "200 squares": firstflat.Game(ten[:6], long_firstflat(200, dice=(50,)), seed=1, bots=["B"]),
    }


def games(server):
    for game in GAMES:
        yield game
        visit(server, f"game={game}", 130, uploads=[NONSENSE], to_the_end=True)


def boards(server):
    for name, game in largest_games().items():
        yield name
        visit(server, f"game={game.SPEC.name}", 60, game.journal.pack(), avoid=["set_up"])

    def endless(rounds):
        board = monopoly_board(["parking"] * 39)
        game = monopoly.Game(list("ABCD"), board, seed=1, max_rounds=100_000)
        game.fast_forward(4 * rounds)
        return game

    yield "the longest game that can be uploaded"
    visit(server, "game=monopoly", 60, longest_save(endless), avoid=["set_up"])


def labs(server):
    for lab in ("lottery", "chain", "rules"):
        yield lab
        visit(server, f"lab={lab}", 120)
    yield "the editor"
    files = [("nested.toml", b"a = " + b"[" * (MAX_BOARD_BYTES - 4))]
    visit(server, "lab=editor", 150, uploads=files)
    for board in (long_monopoly(120), long_firstflat(200, dice=(50,))):
        yield f"the editor with {len(board.squares)} squares"
        tab, content = server.open("?lab=editor"), board_text(board).encode()
        tab.click("Save or open")
        upload = {"type": "upload", "file": "a.toml", "size": len(content), "to": "/inside/files/"}
        server.send(tab, "Files", upload, content)
        assert not tab.error, tab.error
        server.crawl(tab, 80, avoid=["open_shipped", "resume"])
        server.close_tab(tab)


def lessons(server):
    for key in catalogue.offered():
        yield f"lesson {key}"
        tab = server.open(f"?lesson={key}")
        tab.submit("Start", nickname="Anna")
        tab.submit("Predict", guess="1")
        tab.click("Lock it in")
        for step in catalogue.named(key).steps[1:]:
            server.send(tab, "LessonScreen", {"type": "go", "step": step, "to": "/inside/"})
            server.crawl(tab, 25, within="/inside/work/", avoid=["restart"])
        if key == "1":
            server.crawl(tab, 150, to_the_end=True, uploads=[NONSENSE])
        server.close_tab(tab)


PARTS = {part.__name__: part for part in (games, boards, labs, lessons)}
