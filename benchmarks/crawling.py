"""A page that tries everything: each control that it is offered, and each action that is not."""

import json
import random
import types
from collections import Counter
from typing import Annotated, Literal, Union, get_args, get_origin

from boardlab.hosts.server import limits
from tests.screens import _context, walk

#: What is typed into every field: ordinary values, large ones, costly ones, and a full message.
TYPED = [
    "1",
    "100",
    "100000",
    "1000000",
    "100 100",
    "+".join(f"{base}^-{10_000 - base}" for base in (31, 29, 23, 61, 67, 71, 73, 79, 83, 89)),
    "(" * 50 + "999!" + ")" * 50,
    "9," * (limits.MESSAGE_BYTES // 8),
]
#: These actions end the scene, so they come when all else has been tried.
_LAST = ("sign_out", "leave", "delete", "erase", "dismiss", "renew", "clear", "remove", "send_away")
#: These parts of a message tell one control from another. The rest is a seat, a square or an id.
_TELLING = ("type", "name", "step", "tab", "turns", "kind", "how", "form", "on", "tickets", "steps")
_VALUES_OF_A_MENU = 14
_MOST_TRIES = 3


class Crawler:
    """`tab` is a `Remote`, and `screens()` gives the screens behind it by path."""

    def __init__(self, tab, screens, send, uploads=(), avoid=(), within="/"):
        self._tab, self._screens, self._send = tab, screens, send
        self._uploads, self._avoid = uploads, {"go_to", *avoid}
        self._within = within
        self._tries, self._chance = Counter(), random.Random(1)

    def run(self, steps, to_the_end=False):
        """Always takes what has been tried least, so that it moves on once a screen is done."""
        for _ in range(steps):
            choices = self._choices(last=False)
            if not choices or min(self._tries[key] for key in choices) >= _MOST_TRIES:
                break
            self._step(choices)
        while to_the_end and (left := self._untried(self._choices(last=True))):
            self._step(left)

    def _untried(self, choices):
        return {key: choice for key, choice in choices.items() if not self._tries[key]}

    def _step(self, choices):
        # The deepest screen goes first, as a control of an outer one may close it.
        key = min(
            choices, key=lambda key: (self._tries[key], -key[1].count("/"), self._chance.random())
        )
        self._tries[key] += 1
        self._send(key[0], *choices[key])

    def _choices(self, last):
        """Returns each message with its file, under a key that names the kind of control."""
        screens, choices = self._screens(), {}
        for message, variant, content in [*self._offered(), *self._unoffered(screens)]:
            path, kind = message.setdefault("to", "/"), message["type"]
            wanted = kind not in self._avoid and (last or not kind.startswith(_LAST))
            if wanted and path in screens and path.startswith(self._within):
                telling = json.dumps([message.get(name) for name in _TELLING])
                control = "".join(letter for letter in telling if not letter.isdigit())
                size = message.get("turns"), message.get("tickets"), message.get("steps")
                key = type(screens[path]).__name__, path, control, size, variant
                choices[key] = message, content
        return choices

    def _offered(self):
        for message in self._tab.buttons().values():
            yield message, "", b""
            for at, typed in enumerate(TYPED if message.get("fields") else ()):
                room = limits.MESSAGE_BYTES // 2 // len(message["fields"])
                fields = dict.fromkeys(message["fields"], typed[:room])
                yield message | {"fields": fields}, at, b""
        for element, around in walk(self._tab.trees()):
            yield from self._of_element(element, around)

    def _of_element(self, element, around):
        tag, given, children = element
        if "data-live" in given:
            message = _context(element, around) | json.loads(given["data-live"])
            options = [option[1]["value"] for option, _ in walk(children) if option[0] == "option"]
            values = options[-_VALUES_OF_A_MENU:] if tag == "select" else TYPED
            values = [not given.get("checked")] if given.get("type") == "checkbox" else values
            for at, value in enumerate(values):
                yield message | {"name": given["name"], "value": value}, at, b""
        if given.get("data-does") == "timer":
            yield _context(element, around) | given["props"][1], "", b""
        if given.get("data-does") == "upload":
            for at, (name, content) in enumerate(self._uploads):
                file = {"file": name, "size": len(content)}
                yield _context(element, around) | given["props"]["send"] | file, at, content
        if given.get("data-does") == "intake":
            for at, (name, content) in enumerate(self._uploads):
                files = [{"name": name, "size": len(content), "sent": True}]
                yield _context(element, around) | {"type": "files", "files": files}, at, content

    def _unoffered(self, screens):
        """A page may send any message, so each action is called with values of its types."""
        for path, screen in screens.items():
            for kind, action in screen._actions.items():
                asked = [name for name in action.parameters if name != "content"]
                message = {name: _value_of(action.types[name]) for name in asked}
                yield message | {"type": kind, "to": path}, "unoffered", b""


def _value_of(hint):
    origin, inner = get_origin(hint) or hint, get_args(hint)
    if origin is Literal:
        return inner[-1]
    if origin in (Annotated, Union, types.UnionType):
        return _value_of(inner[0])
    if origin is tuple:
        return [_value_of(one) for one in inner if one is not ...]
    return {str: "1", int: 1, float: 1.0, bool: True, list: []}.get(origin, {})
