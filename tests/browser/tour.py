"""Bringing a game's scenes to a table, and checking that each can be read."""

import msgspec
from playwright.sync_api import expect

from boardlab import firstflat, monopoly
from boardlab._base.text import Language
from tests.browser.game_table import Table, in_view
from tests.browser.legible import LAPTOP, PHONE, assert_legible

NAMES = ["Anna", "Bendegúz", "Csilla", "Dömötör"]


class Tour:
    """Looks at whatever the table shows, at one size, and at both where room is tight."""

    def __init__(self, tab, screen, lang, size, texts):
        self.tab, self.table, self.say = tab, Table(tab, screen), Language(lang)
        self.size, self.texts = size, texts

    def press(self, key, **values):
        self.table.button(
            self.say(key if "table." in key else f"{self.texts}.{key}", **values)
        ).click()

    def square(self, index):
        self.table.root.locator(f"[data-square='{index}']").click()

    def see(self, selector, text="", tight=False):
        table = self.table
        expect(table.output.locator(selector, has_text=text).first).to_be_visible()
        other = PHONE if self.size is LAPTOP else LAPTOP
        for size in (other, self.size) if tight else (self.size,):
            self.tab.page.set_viewport_size(size)
            table.output.evaluate(_TO_TOP)
            self.look(size)

    def look(self, size):
        table = self.table
        assert_legible(self.tab.page, table.output)
        if table.root.count():
            assert not (covered := table.covered_controls()), covered
            assert in_view(table.root.locator(".bl-play" if size is LAPTOP else ".bl-board > svg"))

    def see_tabs(self):
        for tab in self.table.root.get_by_role("tab").all():
            tab.click()
            expect(tab).to_have_attribute("aria-selected", "true")
            self.see(
                ".bl-coach-advice"
                if self.say("coach.tab.label") == tab.inner_text()
                else ".bl-plot .gtitle"
            )
        self.table.root.get_by_role("tab").first.click()

    def see_set_up(self):
        self.table.root.locator(".bl-toolbar > button").first.click()
        expect(self.table.output.locator(".bl-setup h2")).to_be_in_viewport()
        self.see(".bl-setup", self.say("table.setup.earlier"), tight=True)
        self.press("table.setup.back")


#: JupyterLab lays its panels out some frames after a window has changed.
_TO_TOP = """async output => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    output.scrollIntoView();
}"""


def monopoly_game(position, **options):
    return monopoly.Game(NAMES, seed=1, real_dice=True, position=position, **options)


def with_houses(count):
    board = monopoly.Game(NAMES).board
    return msgspec.structs.replace(board, houses=count)


def flat_game(**holding):
    holding = {
        "cash": 900,
        "work": 6,
        "health": 2,
        "study": 3,
        "notes": 200,
        "housing": 100,
    } | holding
    position = {"players": {"Anna": holding}, "jackpot": 100}
    return firstflat.Game(NAMES, seed=1, real_dice=True, position=position)


def stop_on(table, square, **holding):
    """Gives the kind of decision that First Flat's square asks for."""
    game = flat_game(square=square - 1 or 22, **holding)
    game.act(firstflat.Rolled((1,)))
    if game.decision.kind == "move":
        game.act(firstflat.Go(square))
    table.open(game)
    return game.decision.kind


def take_tours(lab, lang, size, of_monopoly, of_first_flat):
    """On the start notebook, which shows both games."""
    lab.page.emulate_media(reduced_motion="reduce")
    lab.wait_for_charts()
    assert in_view(Table(lab).root.locator(".bl-play"))
    of_monopoly(Tour(lab, 0, lang, size, "monopoly_table"))
    of_first_flat(Tour(lab, 1, lang, size, "firstflat_table"))


def take_tours_in_the_app(app, lang, size, theme, of_monopoly, of_first_flat):
    app.page.emulate_media(reduced_motion="reduce")
    for game, take in (("monopoly", of_monopoly), ("firstflat", of_first_flat)):
        app.page.set_viewport_size(LAPTOP)
        app.start(theme, game=game, lang=lang)
        app.wait_for_charts()
        assert in_view(Table(app).root.locator(".bl-play"))
        take(Tour(app, 0, lang, size, f"{game}_table"))
