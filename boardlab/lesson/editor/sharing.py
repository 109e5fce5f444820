"""What a teacher does with a published lesson: teach it, send it as a link, and print it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple
from urllib.parse import urlsplit

from boardlab._base.errors import BadInput, one_of
from boardlab._base.text import Language, Phrase
from boardlab.lesson import catalogue, links
from boardlab.lesson.editor.preview import STYLES
from boardlab.lesson.editor.written import WrittenLessons
from boardlab.lesson.paper import paper, paper_name, papers_of
from boardlab.ui.behaviours import copy_button
from boardlab.ui.markup import Child, button, el, row
from boardlab.ui.offloaded import Offloaded
from boardlab.ui.panels import Fields, PanelScreen, ask, card, qr_code
from boardlab.ui.screen import Host, action

_LONGEST_ADDRESS = 300


class Desk(NamedTuple):
    """What a host gives the editor."""

    #: The teacher, as her classes name their owner.
    owner: str = ""
    #: The address of the static site that the editor runs on, if it does.
    site: str = ""
    #: It returns the names of the classes that she can teach live, by their ids.
    classes: Callable[[], Mapping[int, str]] = dict
    #: It turns a class to the lesson with a key, and shows her that class.
    teach: Callable[[int, str], None] | None = None
    #: It returns the address at which a server shows visitors the lesson of a name, or "".
    visitors_link: Callable[[str], str] = lambda name: ""


class Sharing(PanelScreen):
    """`text` is the file of the published lesson."""

    STYLES = STYLES

    def __init__(self, host: Host, desk: Desk, name: str, text: str) -> None:
        super().__init__(host)
        self._desk, self._written, self._name, self._text = (
            desk,
            WrittenLessons(desk.owner),
            name,
            text,
        )
        self._site = desk.site or self._written.site
        self._link = Offloaded(host, _link_and_code)

    @action
    def teach(self, id: int) -> None:
        if self._desk.teach and id in self._desk.classes():
            self._desk.teach(id, catalogue.named(self._name).key)

    @action
    def set_site(self, fields: Fields) -> None:
        self._site = self._written.site = _site_address(fields.get("site", ""))

    @action
    def download_paper(self, kind: str) -> None:
        lesson, lang = catalogue.named(self._name), self.viewer.lang
        file = paper_name(lesson, one_of(kind, "paper", papers_of(lesson)), lang)
        job = partial(_paper, self._name, kind, lang)
        self.host.offload(job, partial(self.host.download, file))

    def parts(self) -> Mapping[str, Child]:
        say = self.say
        papers = (
            button(say(f"classroom.paper.{kind}"), {"type": "download_paper", "kind": kind})
            for kind in papers_of(catalogue.named(self._name))
        )
        page = el(
            "div.bl-stack",
            card(say("writing.share.teach"), self._teaching()),
            card(say("writing.share.link"), self._links()),
            card(say("writing.share.paper"), row(papers)),
        )
        return {"page": page}

    def _teaching(self) -> Child:
        say = self.say
        buttons = [
            button(say("writing.share.teach_class", name=name), {"type": "teach", "id": id}, True)
            for id, name in self._desk.classes().items()
        ]
        code = f'from boardlab.classroom import lesson\n\nlesson("{self._name}", "{say.code}")'
        in_a_notebook = self.viewer.role == "owner" and [
            el("p", say("writing.share.notebook")),
            el("pre", code),
        ]
        return [
            el("p", say("writing.share.in_the_menu")),
            bool(buttons) and row(buttons),
            in_a_notebook,
        ]

    def _links(self) -> Child:
        say, own = self.say, self._desk.visitors_link(self._name)
        found = self._site and self._link(self._name, self._text, self._site, say.code)
        address = ask(say("writing.share.site"), "site", self._site, maxlength=_LONGEST_ADDRESS)
        make = button(say("writing.share.make_link"), None)
        elsewhere = not self._desk.site and [
            el("p", say("writing.share.by_a_site")),
            el("form.bl-fields", address, make, send={"type": "set_site"}),
        ]
        return [
            own
            and [el("p", say("writing.share.by_the_server")), self._shown(own, qr_code(say, own))],
            elsewhere,
            self._site and el("p", say("writing.share.holds_it")),
            self._site and (self._shown(*found) if found else el("p", say("writing.working"))),
            (own or self._site) and el("p.bl-help", say("writing.share.handing_in")),
        ]

    def _shown(self, link: str, code: Child) -> Child:
        say = self.say
        copy = copy_button(say("writing.share.copy"), link, say("writing.share.copied"))
        opener = el(
            "a.bl-button", say("writing.share.open"), href=link, target="_blank", rel="noopener"
        )
        too_long = el("p.bl-help", say("writing.share.no_code"))
        return el("div.bl-sent", row(copy, opener), code or too_long)


def _site_address(typed: str) -> str:
    """Return the address of a site's first page, given that of any of its pages."""
    typed = typed.strip()
    try:
        parts = urlsplit(typed if "://" in typed or not typed else f"https://{typed}")
        is_sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_sound = False
    if typed and (not is_sound or " " in typed or len(typed) > _LONGEST_ADDRESS):
        raise BadInput(Phrase("writing.share.bad_site"))
    ending = "" if parts.path.endswith(("/", ".html")) else "/"
    return typed and f"{parts.scheme}://{parts.netloc}{parts.path}{ending}"


def _link_and_code(name: str, text: str, site: str, lang: str) -> tuple[str, Child]:
    link = links.link_to(catalogue.unlisted(name, text), site, lang)
    return link, len(link.encode()) <= links.MAX_QR_LETTERS and qr_code(Language(lang), link)


def _paper(name: str, kind: str, lang: str) -> bytes:
    return paper(catalogue.named(name), kind, lang).encode()
