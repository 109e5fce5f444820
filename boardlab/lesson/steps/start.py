"""Who is working: a nickname, and work to go on with or to take away. Not for the class server."""

from typing import Literal

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.lesson.pictures import notice
from boardlab.lesson.results.result import MAX_NICKNAME
from boardlab.lesson.session import Session
from boardlab.lesson.steps.step import Step, form
from boardlab.lesson.work import MAX_BYTES, Work, pack, unpack
from boardlab.ui.behaviours import copy_button, tab_memory, upload_button
from boardlab.ui.markup import Child, button, el, row
from boardlab.ui.screen import action


class Start(Step[Session]):
    NAME = "start"
    UNPROMPTED = frozenset({"recall"})
    #: What the browser's tab keeps while nobody is signed in. None lets it name the seat it had.
    _remembered: str | None = None

    def reset(self) -> None:
        #: A sign-in that waits, because there is work under the same nickname.
        self._newcomer: Work | None = None
        self._namesakes: list[Work] = []
        #: A download whose tries differ from those on this computer.
        self._rival: Work | None = None
        self._notice: Phrase | None = None
        if self.session.seat:
            self._remembered = ""

    def content(self) -> Child:
        say, session = self.say, self.session
        seat = f"{session.seat} {session.work.own_code}" if session.seat else self._remembered
        # A visitor's browser is their own, as it is for their games, so they need no code in it.
        stays = self.viewer.role == "visitor"
        tools = [
            bool(session.seat) and button(say("lesson.start.download"), {"type": "save"}),
            upload_button(say("lesson.start.upload"), {"type": "upload"}, ".json", MAX_BYTES),
            bool(session.seat) and button(say("lesson.start.leave"), {"type": "leave"}),
            button(
                say("lesson.start.projector"), {"type": "project"}, aria_pressed=session.projector
            ),
        ]
        return [
            self._greeting() if session.seat else self._sign_in_form(),
            self._rival and self._whose_tries(self._rival),
            el("div.bl-row.bl-tools", tools),
            tab_memory(f"boardlab-lesson-{session.inquiry.label}", seat, {"type": "recall"}, stays),
        ]

    @action
    def sign_in(self, fields: dict[str, str]) -> None:
        code = fields.get("class_code", "").strip()
        work = self.session.new_work(fields.get("nickname", ""), code)
        same = self.session.works.under(work.nickname)
        if code:
            same = [old for old in same if (old.setup, old.position) == (work.setup, work.position)]
        if same:
            self._newcomer, self._namesakes = work, same
        else:
            self.session.sign_in(work)

    @action
    def afresh(self) -> None:
        if self._newcomer is not None:
            self.session.sign_in(self._newcomer)

    @action
    def resume(self, fields: dict[str, str]) -> None:
        """Work from before version 3 has no code of its own, and opens with none."""
        code, session = fields.get("own_code", ""), self.session
        found = [work for work in self._namesakes if session.may_open(work, code)]
        work = next(iter(found if self._newcomer else self._nameless()), None)
        if work is None:
            raise BadInput(Phrase("lesson.start.wrong_code"))
        self.session.sign_in(work)

    @action
    def recall(self, value: str) -> None:
        seat, _, code = value.partition(" ")
        if not self.session.seat and seat.isdecimal() and len(seat) < 10:
            work = self.session.works.of_seat(int(seat))
            if work and code == work.own_code:
                self.session.sign_in(work)

    @action
    def upload(self, content: bytes) -> None:
        self._rival = None
        self._bring_in(unpack(content))

    @action
    def choose_tries(self, of: Literal["here", "file"]) -> None:
        if self._rival is not None:
            self._bring_in(self._rival, of)

    @action
    def save(self) -> None:
        self.download("json", pack(self.session.work))

    @action
    def leave(self) -> None:
        self.session.sign_out()

    @action
    def project(self) -> None:
        self.session.projector = not self.session.projector
        self.session.notify()

    def _bring_in(self, work: Work, tries_of: Literal["here", "file"] | None = None) -> None:
        if self.session.bring_in(work, tries_of):
            self._rival, self._notice = None, Phrase("lesson.work.opened")
        else:
            self._rival, self._notice = work, None

    def _whose_tries(self, rival: Work) -> Child:
        say = self.say
        return [
            notice("warn", say("lesson.work.two_runs", tries=len(rival.moves))),
            row(
                button(say(f"lesson.work.tries_of.{of}"), {"type": "choose_tries", "of": of})
                for of in ("here", "file")
            ),
        ]

    def _greeting(self) -> Child:
        say, session, work = self.say, self.session, self.session.work
        is_standard = work.setup == session.inquiry.setups[0]
        board = not is_standard and f" ({session.inquiry.setup_name(say.code)})"
        return [
            work.nickname
            and el("p.bl-hello", say("lesson.start.hello", name=work.nickname), board),
            self._notice and notice("good", say.show(self._notice)),
            notice("warn", say("lesson.start.unsaved", cause=session.unsaved))
            if session.unsaved
            else el("p.bl-muted", say("lesson.start.saved")),
            not session.projector and el("p", say("lesson.start.own_code", code=work.own_code)),
            bool(work.code) and self.fold("lesson.start.code", map(self._cell, work.code.values())),
            not work.changes and el("p.bl-muted", say("lesson.start.elsewhere")),
        ]

    def _cell(self, code: str) -> Child:
        copy = copy_button(self.say("lesson.share.copy"), code, self.say("lesson.share.copied"))
        return el("div", el("pre.bl-cell", code), copy)

    def _sign_in_form(self) -> Child:
        say, school = self.say, self.session.inquiry.source.experiment is not None
        if self._newcomer is not None:
            afresh = button(say("lesson.start.afresh"), {"type": "afresh"})
            locked = any(work.own_code for work in self._namesakes)
            code = self.field(say("lesson.start.ask_code"), "own_code", inputmode="numeric")
            go_on = button(say("lesson.start.go_on"), None, primary=True)
            return [
                el("p", say("lesson.start.namesake", name=self._newcomer.nickname)),
                form("resume", locked and code, go_on, afresh),
                locked and el("p.bl-muted", say("lesson.start.lost_code")),
            ]
        return [
            form(
                "sign_in",
                self.field(say("lesson.start.nickname"), "nickname", maxlength=MAX_NICKNAME),
                school and self.field(say("lesson.start.class_code"), "class_code"),
                button(say("lesson.start.begin"), None, primary=True),
            ),
            el("p.bl-muted", say("lesson.start.privacy")),
            bool(self._nameless()) and form("resume", button(say("lesson.start.nameless"), None)),
        ]

    def _nameless(self) -> list[Work]:
        """Returns the version 1 work of a lesson with code, which has no nickname."""
        return [] if self.session.inquiry.source.experiment else self.session.works.under("")
