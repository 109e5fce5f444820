"""A teacher's lessons in a backup. Her classes' results cannot be read without them."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated

import msgspec
from msgspec.structs import replace

from boardlab._base.errors import BadInput
from boardlab._base.files import decode_text
from boardlab._base.places import home
from boardlab._base.store import FileStore
from boardlab._base.text import Phrase
from boardlab.lesson import catalogue
from boardlab.lesson.editor.written import MAX_LESSONS, Kept, Name, WrittenLessons, digest, new_id

Fingerprint = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{8}\Z")]


class LessonsCopy(msgspec.Struct, frozen=True):
    #: The id and the name of a colleague whose lessons they are.
    teacher: tuple[int, str] | None
    #: Each draft, with the file that pupils have of it, or "".
    lessons: Annotated[list[tuple[Kept, str]], msgspec.Meta(max_length=2 * MAX_LESSONS)]
    #: The file of each version that was ever published. It is only ever data.
    versions: dict[Name, dict[Fingerprint, str]]


def copy_lessons(owner: str, teacher: tuple[int, str] | None) -> LessonsCopy:
    written = WrittenLessons(owner)

    def versions(name: str) -> dict[str, str]:
        paths = (home() / catalogue.VERSIONS).glob(f"{name}.*/{name}.toml")
        return {path.parent.suffix[1:]: decode_text(path.read_bytes()) for path in paths}

    lessons = [(one.kept, written.published_text(one.kept)) for one in reversed(written.all())]
    return LessonsCopy(teacher, lessons, {name: versions(name) for name in written.names()})


def restore_lessons(owner: str, copy: LessonsCopy, report: list[Phrase]) -> Iterator[None]:
    """Add the lessons, one a step. One that differs from its namesake here comes as a new draft."""
    written, store = WrittenLessons(owner), FileStore(home())
    own = {*written.names()}
    for name, versions in copy.versions.items():
        if name in own or (name and not catalogue.is_taken(name)):
            own.add(name)
            written.claim(name)
            for fingerprint, text in versions.items():
                if not store.read(key := f"{catalogue.VERSIONS}/{name}.{fingerprint}/{name}.toml"):
                    store.write(key, text.encode())
                yield
    here = [one.kept for one in written.all()]
    digests, added = {digest(kept.draft) for kept in here}, 0
    free = own - {kept.name for kept in here if kept.owns_name}
    for kept, text in copy.lessons:
        keeps_its_name = kept.owns_name and kept.name in free
        if digest(kept.draft) in digests and not keeps_its_name:
            continue
        written.check_room()
        written.write(
            new_id(), kept if keeps_its_name else replace(kept, owns_name=False, published="")
        )
        if keeps_its_name and text:
            store.write(f"{catalogue.written_folder(owner)}/{kept.name}.toml", text.encode())
            # It is checked now, and not when a class waits for it.
            with suppress(BadInput):
                catalogue.named(kept.name)
        free.discard(kept.name)
        added += 1
        yield
    if added:
        report.append(Phrase("writing.restored", count=added))
