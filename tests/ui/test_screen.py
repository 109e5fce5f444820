from typing import Annotated

import msgspec
import pytest

from boardlab._base.errors import BadInput, whole_number
from boardlab._base.store import FileStore
from boardlab.ui.behaviours import inner_screen, slot
from boardlab.ui.markup import button, el, to_html
from boardlab.ui.page import Page
from boardlab.ui.screen import Screen, Viewer, action
from tests.screens import Visit


class Divider(Screen):
    result = 12

    def parts(self):
        page = [slot("result"), button("By 4", {"type": "divide", "by": 4})]
        return {"page": page, "result": str(self.result)}

    @action
    def divide(self, by: Annotated[int, msgspec.Meta(le=100)]):
        self.result = 12 // whole_number(by, "by", 0, 12)


class Pair(Screen):
    def __init__(self, host):
        super().__init__(host)
        self.inner = {"left": Divider(host), "right": Divider(host)}

    def parts(self):
        return {"page": [inner_screen(name) for name in self.inner]}


def test_a_refusal_is_shown_in_the_viewers_language_until_the_next_success():
    visit = Visit(Divider, Viewer(lang="hu"))
    assert "egész szám" in visit.send({"type": "divide", "by": 13})
    visit.click("By 4")
    assert visit.text("result") == "3"


def test_a_fault_is_shown_and_its_traceback_kept():
    page = Visit(Divider).page
    page.receive({"type": "divide", "by": 0})
    assert "ZeroDivisionError" in page.parts["/frame"]
    assert "in divide" in page.screen.traceback


@pytest.mark.parametrize(
    "message",
    [{"type": "close"}, {"type": "parts"}, {"type": "divide"}, {}]
    + [{"type": "divide", "by": by} for by in ("4", 101)],
)
def test_a_page_can_call_only_actions_and_only_with_their_types(message):
    visit = Visit(Divider)
    assert "cannot be done here" in visit.send(message)
    assert visit.text("result") == "12"


def test_only_the_parts_that_changed_are_sent(tmp_path):
    sent = []
    page = Page(Pair, Viewer(), FileStore(tmp_path), lambda message, _: sent.append(message))
    page.receive({"type": "divide", "by": 6, "to": "/left/", "_id": 7})
    assert sent == [{"type": "parts", "parts": {"/left/result": '["2"]'}, "answers": 7}]


def test_text_stays_text_on_paper():
    tree = el("p.note", "<b>&", el("br"), title='"x"')
    assert to_html(tree) == '<p class="note" title="&quot;x&quot;">&lt;b&gt;&amp;<br></p>'


@pytest.mark.parametrize("key", ["../x", "/etc/x", "a//b", "C:x", "a\\..\\b"])
def test_a_key_cannot_leave_its_store(tmp_path, key):
    with pytest.raises(BadInput):
        FileStore(tmp_path / "store").write(key, b"")


def test_a_success_goes_at_the_next_action_on_any_screen_of_the_page():
    page = Visit(Pair).page
    page.screen.inner["left"].notice = "Saved."
    page.redraw()
    assert "Saved." in page.parts["/left/frame"]
    page.receive({"type": "divide", "by": 13, "to": "/right/"})
    assert "Saved." not in page.parts["/left/frame"]
