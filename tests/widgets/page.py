"""A stand-in for the page of a game table: it reads the trees, and sends what a click would."""

import json
import random

from boardlab.ui.table.widget import GameTable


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
        if isinstance(table, GameTable):
            table._handle_custom_msg({"type": "ready"}, [])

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

    def monkey(self, seed, clicks):
        """Click whatever is offered. Nothing offered may be refused. Gives the decisions seen."""
        chance, game, seen = random.Random(seed), self.table.game, set()
        for _ in range(clicks):
            if game.over:
                break
            seen.add(game.decision.kind)
            if self.part("botPause") is not None and chance.random() < 0.9:
                assert not self.send({"type": "step"})
                continue
            for tag, attributes, _ in walk(self.part("middle")):
                name = attributes.get("name", "") if tag == "input" else ""
                if name.startswith("die"):
                    self.fill(name, str(chance.randint(1, int(attributes["placeholder"][2:]))))
                elif attributes.get("type") == "checkbox" and chance.random() < 0.2:
                    self.fill(name, True)
            offered = list(self.buttons().values())
            if chance.random() < 0.03:
                square = chance.randrange(len(game.board.squares))
                offered = [{"type": "dialog", "name": "square", "square": square}]
            elif chance.random() < 0.03:
                offered = list(self.buttons("tabs").values())
            assert offered or self.part("botPause") is not None, self.text()
            if offered:
                # The first button moves the game on; picked evenly, it would crawl.
                message = offered[0] if chance.random() < 0.5 else chance.choice(offered)
                assert not self.send(message), message
        return seen
