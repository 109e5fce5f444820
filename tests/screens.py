"""A stand-in for the browser: it reads a screen's trees, and sends what a click would."""

import json
from types import SimpleNamespace

from boardlab._base.places import home
from boardlab._base.store import FileStore
from boardlab.ui.page import Page
from boardlab.ui.screen import Viewer


def walk(trees, around=()):
    """Each element, with those that it is in."""
    for tree in trees:
        if isinstance(tree, list):
            yield tree, around
            yield from walk(tree[2], (*around, tree))


def words(*trees):
    said = (tree if isinstance(tree, str) else words(*tree[2]) for tree in trees)
    return " ".join(filter(None, said)).replace("\u00a0", " ")


class Clock:
    """A host's timer, whose time passes only in `wait`."""

    def __init__(self):
        self.now, self._due = 0, {}

    def call_later(self, seconds, function):
        key = object()
        self._due[key] = self.now + seconds, function
        return SimpleNamespace(cancel=lambda: self._due.pop(key, None))

    def wait(self, seconds):
        end = self.now + seconds
        while due := [key for key, (at, _) in self._due.items() if at <= end]:
            self.now, function = self._due.pop(min(due, key=lambda key: self._due[key][0]))
            function()
        self.now = end


class ClockedPage(Page):
    def __init__(self, *arguments, clock):
        self.call_later = clock.call_later
        super().__init__(*arguments)


class Visit:
    """`Visit(lambda host: SomeScreen(host))`, or `Visit(widget)`. Inner screens are seen too."""

    PAGE = ClockedPage

    def __init__(self, shown, viewer=None, store=None, clock=None):
        self.clock = clock or Clock()
        self.downloads, self._typed = {}, {}
        if hasattr(shown, "_page"):
            self.page = shown._page
            self.page._send = self._hear
        else:
            given = viewer or Viewer(), store or FileStore(home())
            self.page = self.PAGE(shown, *given, self._hear, clock=self.clock)
        self.page.redraw()
        self.screen = self.page.screen
        self._check()

    def wait(self, seconds):
        self.clock.wait(seconds)
        self._check()

    def trees(self, part="page", path="/"):
        """A part, with its slots filled."""
        return [
            self._filled(tree, path) for tree in json.loads(self.page.parts.get(path + part, "[]"))
        ]

    def elements(self, kind):
        """Those of a class."""
        found = (element for element, _ in walk(self.trees()))
        return [element for element in found if kind in element[1].get("class", "").split()]

    def text(self, part="page"):
        return words(*self.trees(part))

    @property
    def error(self):
        return " ".join(s.say.show(s.error) for _, s in self.page.screens() if s.error)

    def send(self, message, content=b""):
        """Gives the error that is shown afterwards, if any."""
        self.page.receive(message, content)
        self._check()
        return self.error

    def buttons(self, part="page"):
        """The message of each thing that can be pressed, by what it says."""
        found = {}
        for element, around in walk(self.trees(part)):
            tag, given, _ = element
            form = next((outer for outer in around if outer[0] == "form"), None)
            source = form[1] if form and given.get("type") == "submit" else given
            source = given if "data-send" in given else source
            hidden = any(outer[1].get("hidden") for outer in (*around, element))
            if tag != "form" and "data-send" in source and not (given.get("disabled") or hidden):
                fields = {"fields": self._fields(form)} if form else {}
                message = _context(element, around) | fields | json.loads(source["data-send"])
                found[words(given.get("aria-label") or element)] = message
        return found

    def press(self, label):
        """Gives the error that is shown afterwards, if any."""
        return self.send(self.buttons()[label])

    def click(self, label):
        error = self.press(label)
        assert not error, error

    def fill(self, name, value):
        element, around = next(
            found for found in walk(self.trees()) if found[0][1].get("name") == name
        )
        if "data-live" not in element[1]:
            self._typed[name] = value
            return ""
        live = json.loads(element[1]["data-live"])
        return self.send(_context(element, around) | live | {"name": name, "value": value})

    def props(self, behaviour):
        """Of every element that has this behaviour: each chart's figure, each timer's message."""
        elements = (element[1] for element, _ in walk(self.trees()))
        return [given.get("props") for given in elements if given.get("data-does") == behaviour]

    def upload(self, file, content, which=0):
        message = self.props("upload")[which]["send"]
        return self.send(message | {"file": file, "size": len(content)}, content)

    def _fields(self, form):
        named = (element[1] for element, _ in walk(form[2]) if "name" in element[1])
        return {
            given["name"]: self._typed.get(given["name"], str(given.get("value", "")))
            for given in named
            if given.get("type") not in ("checkbox", "radio")
            or given.get("checked")
            or given["name"] in self._typed
        }

    def _filled(self, tree, path):
        if isinstance(tree, str):
            return tree
        tag, given, children = tree
        if given.get("data-does") == "screen":
            inner = f"{path}{given['props']}/"
            return [tag, given | {"to": inner}, self.trees("page", inner)]
        if "data-part" in given:
            return [tag, given, self.trees(given["data-part"], path)]
        return [tag, given, [self._filled(child, path) for child in children]]

    def _hear(self, message, buffers):
        if message["type"] == "download":
            self.downloads[message["file"]] = buffers[0]

    def _check(self):
        for _, screen in self.page.screens():
            assert not screen.traceback, screen.traceback


def _context(element, around):
    """The stamp and the screen that a message from this element carries."""
    context = {}
    for _, given, _ in (*around, element):
        if "to" in given:
            context = {"to": given["to"]}
        context |= json.loads(given.get("data-stamp", "{}"))
    return context
