"""A game's table on the page."""

from playwright.sync_api import expect


class Table:
    def __init__(self, lab, cell=0):
        self.output = lab.output(cell)
        self.root = self.output.locator(".bl-table")
        self.middle = self.root.locator(".bl-middle")
        self.log = self.root.locator(".bl-log")

    def button(self, name):
        return self.output.get_by_role("button", name=name, exact=True)

    def move(self, name):
        """Click, and wait until the game has changed."""
        before = self.root.get_attribute("data-revision")
        self.button(name).click()
        expect(self.root).not_to_have_attribute("data-revision", before)

    def open(self, path):
        with self.root.page.expect_file_chooser() as chooser:
            self.button("Open").click()
        chooser.value.set_files(path)

    def roll(self, *faces):
        for number, face in enumerate(faces, 1):
            self.root.get_by_label(f"Die {number}").fill(str(face))
        self.move("Enter")

    def cash(self, seat):
        return self.root.locator(".bl-players > li > b").nth(seat)


def in_view(locator):
    """Whether all of it lies between the notebook's toolbar and the status bar."""
    return locator.evaluate(
        """element => {
            const inner = element.getBoundingClientRect();
            const notebook = document.querySelector(".jp-NotebookPanel:not(.lm-mod-hidden)");
            const outer = notebook.querySelector(".jp-WindowedPanel-outer").getBoundingClientRect();
            return inner.width > 0 && inner.top >= outer.top && inner.bottom <= outer.bottom
                && inner.left >= outer.left && inner.right <= outer.right;
        }"""
    )
