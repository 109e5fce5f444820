"""A stand-in for the page of a game table: it reads the trees, and sends what a click would."""

import json


def walk(tree):
    if isinstance(tree, list):
        yield tree
        for child in tree[2]:
            yield from walk(child)


def words(tree):
    return tree if isinstance(tree, str) else " ".join(map(words, tree[2])) if tree else ""


class Page:
    def __init__(self, table):
        self.table = table

    def part(self, name):
        shown = json.loads(self.table._scene) | json.loads(self.table._side)
        return (shown | {"marks": json.loads(self.table._marks)})[name]

    def text(self, name="middle"):
        return words(self.part(name))

    def send(self, message, revision=None, buffers=()):
        sent = {**message, "revision": revision or self.part("revision"), "view": 1}
        self.table._handle_custom_msg(sent, list(buffers))
        assert not self.table.traceback, self.table.traceback
        return self.table.error

    def buttons(self, *parts):
        """The message of each enabled button, by what it says."""
        found = {}
        for tree in map(self.part, parts or ("middle",)):
            forms = {
                id(inner): form[1]
                for form in walk(tree)
                if form[0] == "form"
                for inner in walk(form)
            }
            for element in walk(tree):
                tag, attributes, _ = element
                if tag == "button" and not attributes.get("disabled"):
                    source = attributes if "data-send" in attributes else forms[id(element)]
                    label = attributes.get("aria-label") or words(element)
                    found[label.replace("\u00a0", " ")] = json.loads(source["data-send"])
        return found

    def click(self, label):
        everywhere = self.buttons("toolbar", "pace", "tabs", "offer", "middle")
        message = (self.buttons("setup") or everywhere)[label]
        assert not self.send(message)

    def fill(self, name, value):
        assert not self.send({"type": "field", "name": name, "value": value})
