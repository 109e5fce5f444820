"""A step that only shows a text of the teacher's."""

from boardlab.lesson.order import PAGES
from boardlab.lesson.steps.step import SchoolStep
from boardlab.ui.markup import Child


class Page(SchoolStep):
    def content(self) -> Child:
        return self.prose(self.session.activity.source.pages[PAGES.index(self.NAME)].text)


PAGE_STEPS: list[type[Page]] = [type("Page", (Page,), {"NAME": name}) for name in PAGES]
