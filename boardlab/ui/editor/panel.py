"""What stands beside the board: the toolbar, the tabs and the open form."""

from collections.abc import Iterator

from boardlab._base.text import Language
from boardlab.ui.editor.draft import Draft
from boardlab.ui.editor.forms import Form
from boardlab.ui.editor.workshop import Workshop
from boardlab.ui.markup import Child, Element, button, el, note

SQUARE_TAB, FILE_TAB = "square", "file"


def toolbar(draft: Draft, say: Language) -> Element:
    return el(
        "div.bl-toolbar",
        button(say("table.undo"), {"type": "undo"}, disabled=not draft.can_undo),
        button(say("editor.redo"), {"type": "undo", "redo": True}, disabled=not draft.can_redo),
        button(say("editor.files"), {"type": "tab", "name": FILE_TAB}),
        button(say("editor.play"), {"type": "play"}, True, disabled=bool(draft.now.mistake)),
    )


def tabs(workshop: Workshop, chosen: str, say: Language) -> Element:
    buttons = (
        button(
            say(f"editor.tab.{name}"),
            {"type": "tab", "name": name},
            role="tab",
            aria_selected=name == chosen,
        )
        for name in (SQUARE_TAB, *workshop.TABS)
    )
    return el("div.bl-tabs", buttons, role="tablist")


def square(workshop: Workshop, form: Form, index: int) -> Iterator[Child]:
    last = len(form.board.squares) - 1
    possible = {"insert": True, "delete": index, "earlier": index > 1, "later": 0 < index < last}
    actions = (
        button(
            form.words(f"square.{how}"),
            {"type": "rearrange", "how": how, "square": index},
            disabled=not allowed,
        )
        for how, allowed in possible.items()
    )
    yield el("h3", workshop.square_name(form.board, index, form.say))
    yield el("div.bl-toolbar", actions)
    yield workshop.square(form, index)
    yield note(form.words("click_a_square"))


def offer(say: Language, board_name: object) -> Element:
    return el(
        "div.bl-offer",
        el("span", say("editor.offer", board=board_name)),
        button(say("table.resume"), {"type": "resume", "wanted": True}),
        button("✕", {"type": "resume", "wanted": False}, aria_label=say("table.close")),
    )
