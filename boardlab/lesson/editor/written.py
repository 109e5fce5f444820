"""One teacher's lessons: the draft of each, and the file of each that she has published."""

import hashlib
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

import msgspec

from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.files import decode_text
from boardlab._base.places import home
from boardlab._base.store import FileStore
from boardlab._base.text import Language, Phrase
from boardlab.lesson import catalogue
from boardlab.lesson.activity import Activity
from boardlab.lesson.editor.draft import SETTINGS, draft_of
from boardlab.lesson.editor.places import Data
from boardlab.lesson.files import MAX_FILE_BYTES, MAX_NAME, name_of
from boardlab.lesson.source import in_language

MAX_LESSONS = 100
MAX_DRAFT_BYTES = 2 * MAX_FILE_BYTES

#: A lesson's name is in every result code, so it takes only so much of the title.
_TITLE_LETTERS = 16

Name = Annotated[str, msgspec.Meta(pattern=rf"\A[-a-z0-9]{{0,{MAX_NAME}}}\Z")]


class Kept(msgspec.Struct, frozen=True):
    version: Literal[1]
    draft: Data
    #: What results know the lesson by. An upload wishes for one, and publishing settles it.
    name: Name = ""
    owns_name: bool = False
    #: The digest of the draft that pupils have, or "" if they have none.
    published: str = ""
    removed: bool = False

    @property
    def state(self) -> str:
        if not self.published:
            return "draft"
        return "published" if self.published == digest(self.draft) else "changed"

    def title(self, say: Language) -> str:
        return in_language(self.draft.get("title", ""), say.code).strip() or say("writing.untitled")


class Listed(NamedTuple):
    id: str
    kept: Kept
    changed: datetime


def digest(draft: Data) -> str:
    lesson = {key: draft[key] for key in sorted(draft) if key not in SETTINGS}
    return hashlib.blake2b(msgspec.json.encode(lesson), digest_size=8).hexdigest()


def new_id() -> str:
    return secrets.token_hex(6)


class WrittenLessons:
    def __init__(self, owner: str) -> None:
        self.owner, self._folder = owner, catalogue.written_folder(owner)
        self._store = FileStore(home())

    def all(self) -> list[Listed]:
        """Return her lessons, the last changed first."""
        stored = self._store.entries(f"{self._folder}/drafts")
        found = ((Path(key).stem, datetime.fromtimestamp(when)) for key, when in stored)
        return [Listed(id, kept, when) for id, when in found if (kept := self.read(id))]

    def read(self, id: str) -> Kept | None:
        with suppress(BadInput, msgspec.DecodeError, ValueError, RecursionError):
            return msgspec.json.decode(self._store.read(self._key(id)) or b"", type=Kept)
        return None

    def write(self, id: str, kept: Kept) -> None:
        if len(content := msgspec.json.encode(kept)) > MAX_DRAFT_BYTES:
            raise BadInput(Phrase("writing.too_large", most=MAX_FILE_BYTES // 1000))
        self._store.write(self._key(id), content)

    def check_room(self) -> None:
        if len(self._store.entries(f"{self._folder}/drafts")) >= MAX_LESSONS:
            raise BadInput(Phrase("writing.too_many", most=MAX_LESSONS))

    def name_for(self, kept: Kept) -> str:
        """Return the lesson's name, or a new one that no lesson on this machine has had."""
        title = in_language(kept.draft["title"], kept.draft["lang"])
        stem = name_of(Path(re.sub(r"\W", " ", title) + ".toml"))[:_TITLE_LETTERS].strip("-")
        # A colleague may have published the same file since this one was uploaded.
        name = kept.name
        while not name or (catalogue.is_taken(name) and not (name == kept.name and kept.owns_name)):
            name = f"{stem}-{secrets.token_hex(2)}"
        return name

    def publish(self, id: str, kept: Kept, draft: Data, lesson: Activity, text: str) -> Kept:
        """Give pupils the lesson that was made of `draft`, and return what is now kept."""
        kept = msgspec.structs.replace(
            kept, name=lesson.name, owns_name=True, published=digest(draft)
        )
        self.claim(lesson.name)
        catalogue.publish(self.owner, lesson, text)
        self.write(id, kept)
        return kept

    def claim(self, name: str) -> None:
        """Note that a name is hers. Its versions outlive the lesson, for their results."""
        self._store.write(f"{self._folder}/names/{name}", b"")

    def names(self) -> list[str]:
        return [Path(key).name for key, _ in self._store.entries(f"{self._folder}/names")]

    def published_text(self, kept: Kept) -> str:
        return decode_text(self._store.read(self._file(kept)) or b"") if kept.published else ""

    def set_removed(self, id: str, removed: bool) -> None:
        """A removed lesson is offered to no class. Its results stay readable."""
        if kept := self.read(id):
            self.write(id, msgspec.structs.replace(kept, removed=removed, published=""))
            if kept.owns_name:
                self._store.delete(self._file(kept))

    def erase(self, id: str) -> None:
        if (kept := self.read(id)) and kept.removed:
            self._store.delete(self._key(id))

    def erase_all(self) -> None:
        for name in self.names():
            for version in (home() / catalogue.VERSIONS).glob(f"{name}.*"):
                shutil.rmtree(version, ignore_errors=True)
        shutil.rmtree(home() / self._folder, ignore_errors=True)

    def recover(self, say: Language) -> None:
        """Give a new draft to each published lesson whose own is damaged or gone."""
        for name in {*self._published()} - {
            one.kept.name for one in self.all() if one.kept.published
        }:
            with suppress(BoardlabError):
                text = decode_text(self._store.read(f"{self._folder}/{name}.toml") or b"")
                draft = draft_of(catalogue.unlisted(name, text).source, say)
                self.claim(name)
                self.write(new_id(), Kept(1, draft, name, True, digest(draft)))

    @property
    def site(self) -> str:
        """The address of the static site that her links lead to."""
        return decode_text(self._store.read(f"{self._folder}/site.txt") or b"")

    @site.setter
    def site(self, address: str) -> None:
        self._store.write(f"{self._folder}/site.txt", address.encode())

    def _published(self) -> Iterator[str]:
        files = (Path(key) for key, _ in self._store.entries(self._folder))
        return (file.stem for file in files if file.suffix == ".toml")

    def _file(self, kept: Kept) -> str:
        return f"{self._folder}/{kept.name}.toml"

    def _key(self, id: str) -> str:
        if not re.fullmatch("[0-9a-f]{12}", id):
            raise BadInput(Phrase("base.bad_message"))
        return f"{self._folder}/drafts/{id}.json"
