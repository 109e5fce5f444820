"""A teacher at the dashboard."""

from boardlab.classroom import Dashboard
from boardlab.lesson.results.result import Result
from tests.screens import Visit, walk, words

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
        assert not self.send({"to": "/entry/", "type": "files", "files": listed}, content)

    def rows(self):
        rows = [row for row, around in walk(self.trees()) if around and around[-1][0] == "tbody"]
        return [[words(cell) for cell in row[2]] for row in rows]

    def names(self):
        return [row[0] for row in self.rows()]

    def classes(self):
        """Each class's value in the switch, by its name."""
        switch = next(one for one, _ in walk(self.trees()) if one[1].get("name") == "class")
        return {words(option): option[1]["value"] for option in switch[2]}

    def switch(self, name):
        assert not self.fill("class", self.classes()[name])

    def new_class(self, name):
        self.click("New class…")
        self.fill("name", name)
        return self.press("Create")


def on_disk(home):
    return b"".join(file.read_bytes() for file in home.rglob("*") if file.is_file())
