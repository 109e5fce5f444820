"""A teacher at the lesson editor, with no browser."""

from boardlab.lesson import catalogue
from boardlab.lesson.editor.screen import LessonEditorScreen
from boardlab.lesson.editor.sharing import Desk
from boardlab.lesson.editor.written import WrittenLessons
from boardlab.ui.screen import Viewer
from tests.screens import Visit, walk, words

SITE = "https://school.example/maths/"


class Writer(Visit):
    def __init__(self, owner="", lang="en"):
        super().__init__(
            lambda host: LessonEditorScreen(host, Desk(owner, SITE)), Viewer(lang=lang)
        )
        self.written = WrittenLessons(owner)

    def type(self, fields):
        """Fill in fields by their names, and then pause."""
        for name, value in fields.items():
            assert not (error := self.fill(name, value)), error
        self.pause()

    def pause(self):
        for _, message in self.props("timer"):
            if message["type"] == "look":
                self.send(message | {"to": "/lesson/"})

    def value(self, name):
        given = next(one[1] for one, _ in walk(self.trees()) if one[1].get("name") == name)
        return given.get("value", given.get("checked", False))

    def said(self, kind):
        return [words(element) for element in self.elements(kind)]

    def begin(self, title="Lucky seven"):
        self.click("Start from nothing")
        self.click("Question")
        self.type({"title": title, "question": "What is the chance of **seven**?"})
        return self

    def publish(self):
        """Returns the lesson as a class gets it."""
        self.click("Publish")
        [label] = [label for label in self.buttons() if label.startswith("Publish the")]
        self.click(label)
        return catalogue.named(self.written.all()[0].kept.name)

    @property
    def link(self):
        return self.props("copy")[0]["text"]

    def file(self):
        self.click("Publish")
        self.click("Download the file")
        return self.downloads.popitem()
