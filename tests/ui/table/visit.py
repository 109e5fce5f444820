"""A person at a game table, with no browser."""

import random

import boardlab
from tests.screens import Visit, walk


class TableVisit(Visit):
    @property
    def game(self):
        return self.screen.game

    @property
    def figure(self):
        return next(iter(self.props("chart")), None)

    def due(self, kind):
        """The message of this kind that the page is about to send by itself, if any."""
        return next((sent for _, sent in self.props("timer") if sent["type"] == kind), None)

    def attributes(self, part="page"):
        return [element[1] for element, _ in walk(self.trees(part))]

    def step(self):
        assert not self.send(self.due("step"))

    def roll(self, *faces):
        for die, face in enumerate(faces):
            assert not self.fill(f"die{die}", str(face))
        self.click("Enter")

    def chart(self, tab):
        self.click(tab)
        self.settled()
        return self.figure["data"]

    def settled(self):
        """The text of the open tab, once its work is done."""
        while work := self.due("work"):
            assert not self.send(work)
        return self.text("text")

    def monkey(self, seed, clicks):
        """Click whatever is offered. Nothing offered may be refused. Gives the decisions seen."""
        chance, seen = random.Random(seed), set()
        for _ in range(clicks):
            if self.game.over:
                break
            seen.add(self.game.decision.kind)
            if self.due("step") and chance.random() < 0.9:
                self.step()
            else:
                self.click_anything(chance)
        return seen

    def click_anything(self, chance):
        for given in self.attributes("middle"):
            if given.get("name", "").startswith("die"):
                self.fill(given["name"], str(chance.randint(1, int(given["placeholder"][2:]))))
            elif given.get("type") == "checkbox" and chance.random() < 0.2:
                self.fill(given["name"], True)
        offered = list(self.buttons("middle").values())
        assert offered or not self.screen.table.is_asked, self.text("middle")
        if chance.random() < 0.03:
            offered = [chance.choice(list(self.buttons("squares").values()) or offered)]
        elif chance.random() < 0.03:
            offered = list(self.buttons("tabs").values())
        if offered:
            # The first button moves the game on; picked evenly, it would crawl.
            message = offered[0] if chance.random() < 0.5 else chance.choice(offered)
            assert not self.send(message | {"revision": self.screen.shared.revision}), message


def visit(game, lang="en", **options):
    return TableVisit(boardlab.play(game, lang, **options))
