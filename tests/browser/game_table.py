"""A game's table on the page."""

from playwright.sync_api import expect

import boardlab

#: The controls of the middle that something else lies over, or that their box cuts off.
_COVERED = """table => {
    const controls = ".bl-inside :is(.bl-actions, header, .bl-offer, .bl-past) :is(button, input)";
    return [...table.querySelectorAll(controls)].filter(control => {
        if (!control.checkVisibility()) return false;
        const {x, y, width, height} = control.getBoundingClientRect();
        control.style.pointerEvents = "auto"; // A button that has just appeared takes no tap yet.
        const top = table.getRootNode().elementFromPoint(x + width / 2, y + height / 2);
        control.style.pointerEvents = "";
        return !control.contains(top);
    }).map(control => control.outerHTML);
}"""


class Table:
    def __init__(self, tab, screen=0):
        self.output = tab.screen(screen)
        self.root = self.output.locator(".bl-table")
        self.middle = self.root.locator(".bl-middle")
        self.log = self.root.locator(".bl-log")

    def button(self, name):
        return self.output.get_by_role("button", name=name, exact=True)

    def move(self, name):
        """Click a button, given by its name or its locator, and wait until the game has changed."""
        before = self.root.get_attribute("data-revision")
        (self.button(name) if isinstance(name, str) else name).click()
        expect(self.root).not_to_have_attribute("data-revision", before)

    def open(self, game):
        """Bring a game to the table as a file, through the Open button."""
        before = self.root.get_attribute("data-revision")
        with self.root.page.expect_file_chooser() as chooser:
            self.root.locator("[data-does=upload]").click()
        file = {"name": "game.json", "mimeType": "application/json", "buffer": game.journal.pack()}
        chooser.value.set_files(file)
        expect(self.root).not_to_have_attribute("data-revision", before)

    def saved(self):
        """The game, as the Save button gives it."""
        with self.root.page.expect_download() as download:
            self.button("Save").click()
        return boardlab.load(download.value.path())

    def roll(self, *faces):
        for die, face in enumerate(faces):
            self.root.locator(f"[name=die{die}]").fill(str(face))
        self.move(self.root.locator(".bl-dice-form button"))

    def cash(self, seat):
        return self.root.locator(".bl-players > li > b").nth(seat)

    def covered_controls(self):
        """Those below the window's edge count too: a player should not have to scroll to them."""
        return self.root.evaluate(_COVERED)


def in_view(locator):
    """Whether all of it lies in the window, and in a notebook between toolbar and status bar."""
    return locator.evaluate(
        """element => {
            const inner = element.getBoundingClientRect();
            const notebook = document.querySelector(".jp-NotebookPanel:not(.lm-mod-hidden)");
            const outer = notebook?.querySelector(".jp-WindowedPanel-outer").getBoundingClientRect()
                ?? new DOMRect(0, 0, innerWidth, innerHeight);
            return inner.width > 0 && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1
                && inner.left >= outer.left && inner.right <= outer.right;
        }"""
    )
