"""A move at the real table: once before the model, and once after it."""

from collections.abc import Mapping
from functools import partial

from boardlab._base.text import Phrase
from boardlab.lesson.pictures import notice
from boardlab.lesson.prose import table
from boardlab.lesson.steps.step import SchoolStep
from boardlab.ui.markup import Child, el
from boardlab.ui.table.screen import TableScreen


class FirstMove(SchoolStep):
    NAME = "table"

    def parts(self) -> Mapping[str, Child]:
        game = None if self.session.why_shut(self.NAME) else self.session.game(self.NAME, self.say)
        # A table that is gone takes no messages, so a shut step's table cannot be played.
        make = partial(TableScreen, self.host, game, compact=True, tabs=()) if game else None
        before = self.inner.get("table")
        self._table = self.nest("table", make, about=game)
        if before and before is not self.inner.get("table"):
            self.error = self.error or before.error  # such as why its move was not stored
        return super().parts()

    def content(self) -> Child:
        dilemma, choice = self.session.dilemma, self.session.work.choices.get(self.NAME)
        if not choice and not self._table:
            return self.shut(Phrase("lesson.table.too_late"))
        situation = dilemma.writer(self.viewer.lang).tree(dilemma.texts.situation)
        return [
            el("div.bl-prose", situation),
            self._table,
            choice and self._chosen(dilemma.label(choice, self.viewer.lang)),
        ]

    def _chosen(self, label: str) -> Child:
        key = "chosen_before" if self.session.model_shown else "chosen"
        return notice("locked", self.say(f"lesson.table.{key}", choice=label))


class SecondMove(FirstMove):
    NAME = "table_again"

    def content(self) -> Child:
        return [el("p", el("b", self.say("lesson.table.again"))), super().content()]

    def _chosen(self, label: str) -> Child:
        say, dilemma, chosen = self.say, self.session.dilemma, self.session.work.choices
        texts, writer = dilemma.texts, dilemma.writer(say.code)

        def row(choice: str) -> list[Child]:
            when = [say(f"lesson.table.in_{step}") for step in chosen if chosen[step] == choice]
            weight = "b" if choice == dilemma.best else "span"
            named = [el(weight, dilemma.label(choice, say.code)), [el("mark", one) for one in when]]
            return [named, el(weight, dilemma.show(choice, say.code))]

        ranked = sorted(dilemma.worth, key=lambda choice: -dilemma.worth[choice])
        worth = table([say("lesson.table.choice"), writer.text(texts.measure)], map(row, ranked))
        right = chosen[self.NAME] == dilemma.best
        return [
            notice(
                "good" if right else "warn", say(f"lesson.table.{'best' if right else 'not_best'}")
            ),
            el("div.bl-prose.bl-worth", worth, writer.tree(texts.why)),
        ]
