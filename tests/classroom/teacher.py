"""A teacher at the dashboard."""

from boardlab.classroom import Dashboard
from boardlab.lesson.results.result import Result
from tests.screens import Visit, walk, words

RESULTS = "/inside/tab/results/"
ENTRY = f"{RESULTS}entry/"

ANNA = Result(lesson=2, nickname="Anna", counts={0: 3, 1: 17}, seat=11, prediction=5)
BELA = Result(lesson=2, nickname="Béla", counts={0: 7, 1: 33}, seat=12, prediction=9)
CILI = Result(lesson=1, nickname="Cili", counts={10: 20}, seat=13)


class Teacher(Visit):
    def __init__(self, *arguments, **named):
        super().__init__(Dashboard(*arguments, **named))

    def paste(self, *items):
        lines = (one if isinstance(one, str) else f"Real Name: {one.code()}" for one in items)
        self.fill("text", "\n".join(lines))
        self.click(self.screen.say("pooling.page.add"))

    def drop(self, files):
        """None stands for a file that is too large to be sent."""
        listed = [
            {"name": name, "size": len(content or "") or 10**9, "sent": bool(content)}
            for name, content in files.items()
        ]
        content = b"".join(filter(None, files.values()))
        assert not self.send({"to": ENTRY, "type": "files", "files": listed}, content)

    def rows(self):
        rows = [
            row
            for row, around in walk(self.elements("roster"))
            if around and around[-1][0] == "tbody"
        ]
        return [[words(cell) for cell in row[2]] for row in rows]

    def names(self):
        return [row[0] for row in self.rows()]

    @property
    def live(self):
        return self.screen.inner["inside"].live

    def to_the_list(self):
        if "Your classes" in self.buttons():
            self.click("Your classes")

    def classes(self):
        self.to_the_list()
        return [label for label, send in self.buttons().items() if send["type"] == "open_class"]

    def switch(self, name):
        self.to_the_list()
        self.click(name)

    def new_class(self, name):
        self.to_the_list()
        self.fill("name", name)
        error = self.press("Make the class")
        self._typed.clear()
        return error

    def export(self, kind="xlsx"):
        self.send({"to": "/inside/", "type": "tab", "name": "keeping"})
        assert not self.send({"to": "/inside/tab/", "type": "export", "kind": kind})
        return self.downloads[next(name for name in self.downloads if name.endswith(kind))]


def on_disk(home):
    return b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())
