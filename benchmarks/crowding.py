"""The scenes of `benchmarks.holds`, each as large as the limits allow.

A part yields a scene's name, and then plays it.
"""

import re

from boardlab import firstflat, monopoly
from boardlab._base.text import Language
from boardlab._games import GAMES
from boardlab.classroom.model.limits import CLASSES_OF_THE_OWNER, STUDENTS_OF_A_CLASS
from boardlab.classroom.model.order import Order
from boardlab.engine.boards import MAX_BOARD_BYTES, board_text
from boardlab.hosts.server import limits
from boardlab.lesson import catalogue
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.intake import MAX_RESULTS
from boardlab.lesson.results.samples import simulated_class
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
    yield "deleting a kept game"
    tab = server.open("?game=monopoly")
    server.call(tab, "Entrance.go_to", place={"game": "firstflat"})
    tab.click("New game")
    server.call(tab, "SetUp.delete", key="1")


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
    for lab in ("position", "lottery", "chain", "rules"):
        yield lab
        visit(server, f"lab={lab}", 120)
    server.call(server.open("?lab=position"), "PositionScreen.clear")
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
    yield "the editor with a shipped board"
    tab = server.open("?lab=editor")
    tab.click("Save or open")
    server.call(tab, "Files.open_shipped", game="firstflat", name="hungary")
    server.call(tab, "EditorScreen.remove", path="luck.0", revision=1)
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


def editor(server):
    """The lesson editor, on the slowest shipped lessons and on files at the format's limits."""
    head = 'format = "boardlab-lesson-1"\ntitle = "T"\nquestion = "Q"\ntries = 200\n[experiment]\n'
    slips = ", ".join(f'{{ answer = "1/{n}", hint = "{"No. " * 40}" }}' for n in range(3, 11))
    exercise = f'[[exercises]]\nask = "{"Why? " * 200}"\nanswer = "1/2"\nslips = [{slips}]\n'
    files = {
        "8.toml": 'format = "boardlab-lesson-1"\nbased_on = 8',
        "10.toml": 'format = "boardlab-lesson-1"\nbased_on = 10',
        "coins.toml": f"{head}coins = 100\nevent = 50\n",
        "long.toml": f"{head}dice = [100, 100]\n{exercise * 30}",
    }
    teacher = server.unmeasured(lambda: server.school.teachers.owner)
    server.unmeasured(server.school.classes_of(teacher).create, "writers")
    tab = server.open("teacher?write=lessons", teacher=teacher)
    limit, limits.JOB_SECONDS = limits.JOB_SECONDS, 60

    def press(label):
        tab.wait_for(lambda: label in tab.buttons())
        server.send(tab, "Editing", tab.buttons()[label])

    for name, text in files.items():
        yield f"the editor with {name}"
        upload = {"type": "upload", "file": name, "size": len(text), "to": "/classes/"}
        server.send(tab, "LessonEditorScreen", upload, text.encode())
        for label in ("Publish the lesson", "Experiment", "Steps", "Practice", "Exercises"):
            press(label)
        press("Try it out")
        for label in [label for label in tab.buttons() if re.match(r"\d\. ", label)]:
            press(label)
        for label in ("Publish", "← My lessons"):
            press(label)
    yield "the editor's other buttons"
    press("Open: T")
    press("Publish")
    server.crawl(tab, 16, within="/classes/lesson/sharing/", avoid=["teach", "language"])
    server.crawl(tab, 6, within="/classes/lesson/preview/", avoid=["go", "language"])
    server.call(tab, "Preview.restart")
    for kind in ("undo", "redo", "look", "download", "leave"):
        server.send(tab, "Editing", {"type": kind, "to": "/classes/lesson/"})
    for kind in ("recall", "duplicate", "erase", "set_removed", "copy", "begin"):
        message = {"type": kind, "to": "/classes/", "value": "", "id": "", "on": True, "number": 10}
        server.send(tab, "LessonEditorScreen", message)
    press("+ Die")
    press("← My lessons")
    press("Open: T")
    press("Teach it to writers")
    press("Your classes")
    press("Write a lesson")
    limits.JOB_SECONDS = limit
    server.close_tab(tab)


def crowded_class(school):
    """Fills a class with every lesson's work. Returns its id, its code and a student's code."""
    say, classes = Language("en"), school.classes_of(school.teachers.owner)
    live = classes.get(classes.create("crowded"))
    with live.changing():
        ids = [live.enrol(f"pair {number}") for number in range(STUDENTS_OF_A_CLASS)]
        for key in map(str, range(1, 11)):
            live.teach(key)
            live.set_homework(key, True)
            for session in map(live.lesson(key).session, ids):
                lesson = session.activity
                session.lock(0, "a reason " * 55)
                for _ in range(min(lesson.tries, 3)):
                    session.play(lesson.choices(session.tries)[0])
                for exercise in lesson.exercises:
                    session.answer(exercise, f"{session.seat}/7", lesson.writer("en"))
        live.deal(ids, Order("monopoly", {"max_rounds": "300"}, 2, "sensible"), say, anew=True)
        live.teach("8")
    return live.id, live.code, live.roll[ids[0]].code


def classes(server):
    school = server.school
    yield "filling a class"
    id, code, own_code = server.unmeasured(crowded_class, school)
    results = simulated_class(ClassCode(1), seats=MAX_RESULTS - 40)
    codes = "codes.txt", "\n".join(result.code() for result in results).encode()
    tallies = "name,double,no double\n" + "".join(f"P{n},3,17\n" for n in range(MAX_RESULTS - 40))
    uploads = [codes, ("tallies.csv", tallies.encode()), NONSENSE]

    yield "a student of a full class, after a restart"
    server.unmeasured(school.tidy_up)
    student = server.open("")
    fields = {"code": code, "nickname": "pair 0", "own_code": own_code}
    server.send(student, "Entrance", {"type": "enter", "fields": fields})
    server.call(student, "InClass.leave")
    server.send(student, "Entrance", {"type": "enter", "fields": fields})
    assert not student.error, student.error
    server.crawl(student, 150, avoid=["enter", "restart"])
    server.close_tab(student)

    yield "the teacher of a full class, after a restart"
    server.unmeasured(school.tidy_up)
    teacher = server.open("teacher", teacher=school.teachers.owner)
    server.send(teacher, "ClassList", teacher.buttons()["crowded"])
    projector = server.open(teacher.projector_path, teacher.cookie)
    student = server.open("", student.cookie)
    server.crawl(teacher, 450, within="/classes/inside/", uploads=uploads)
    server.crawl(projector, 10)

    yield "a student at a table"
    server.unmeasured(lambda: school.classes.get(id).switch_to("tables"))
    server.unmeasured(lambda: school.classes.get(id).set_paused(False))
    server.crawl(student, 60, to_the_end=True, avoid=["enter", "go"])

    yield "backing up and deleting a full class"
    server.unmeasured(school.classes.rename, id, name := "crowded")
    other = server.open("teacher", teacher.cookie)
    server.send(other, "ClassList", other.buttons()[name])
    server.call(other, "ClassPage.tab", name="keeping")
    server.call(other, "Keeping.remove")
    server.call(other, "ClassList.ask_to_delete", id=id)
    server.unmeasured(school.classes.set_removed, id, False)
    server.crawl(other, 60, within="/classes/")
    server.crawl(teacher, 0, to_the_end=True, within="/classes/")


def owner(server):
    school = server.school

    def fill():
        school.allow_visitors(True)
        with school.records.transaction():
            for number in range(limits.TEACHERS - 2):
                school.teachers.invite(f"teacher {number}")
            for number in range(CLASSES_OF_THE_OWNER - 10):
                school.classes_of(school.teachers.owner).create(f"class {number}")
            for number in range(limits.FRIENDS_TABLES - 2):
                school.friends.open(
                    f"{number:032}", "Anna", Order("pig", {"max_rounds": "9"}, 2, "random")
                )
            for number in range(20_000):
                key = f"visitors/{number // 10:032}/games/pig/{number}.json"
                school.records.run("INSERT INTO stored VALUES (?, zeroblob(5000), 0)", key)

    yield "friends, on a full server"
    server.unmeasured(fill)
    visit(server, "", 10)
    friend = server.open("?table=new")
    server.crawl(friend, 25, avoid=["order"], within="/inside/")
    friend = server.open("?table=new")
    friend.fill("nickname", "Anna")
    server.send(friend, "OrderForm", friend.buttons()["Open the table"])
    assert not friend.error, friend.error
    server.call(friend, "FriendsTable.send_away", name="Béla")
    server.crawl(friend, 80, within="/inside/")
    server.call(friend, "FriendsTable.clear_away")

    yield "the owner of a full server"
    tab = server.open("teacher", teacher=school.teachers.owner)
    server.crawl(tab, 40, to_the_end=True, within="/owner/")
    server.crawl(tab, 10, within="/phones/")
    server.crawl(tab, 40, to_the_end=True)


PARTS = {part.__name__: part for part in (games, boards, labs, lessons, editor, classes, owner)}
