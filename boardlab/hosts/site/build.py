"""Writing the site's folder."""

import gzip
import hashlib
import json
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator, Mapping
from html import escape
from pathlib import Path
from string import Template

import boardlab._base
from boardlab._base.errors import BadInput, BoardlabError
from boardlab._base.files import write_atomically
from boardlab._base.places import DATA
from boardlab._base.store import FileStore
from boardlab._base.text import LANGUAGES, Language, Phrase
from boardlab.hosts.site.runtime import bundle, compile_sources, files_in, runtime, write_files
from boardlab.hosts.site.tab import SitePage
from boardlab.lesson import catalogue
from boardlab.ui.page import script

_STATIC = Path(__file__).with_name("static")
_PACKAGE = Path(boardlab._base.__file__).parent.parent
_NOT_IN_A_BROWSER = ("__pycache__", "_shipped", "cli", "jupyter", "server", "*.js", "*.mjs", ".*")
#: These parts of a course folder are built in.
_OWN = ("my-lessons", "boards")
_MARK = '<meta name="generator" content="boardlab" />'
_VERSION = re.compile("v-[0-9a-f]{12}")


def build(out: Path, course: Path, report: Callable[[Phrase], None]) -> None:
    """Write the site into `out`, which is new, empty, or holds an earlier site."""
    try:
        _check_is_ours(out)
        python = runtime(report)
        report(Phrase("site.build.compiling"))
        files = files_in(python / "site") | {"boardlab.bin": _own_code(python, course)}
        report(Phrase("site.build.drawing"))
        _write(out, files, dict(_first_pages()))
    except OSError as error:
        failed = Phrase("engine.file.unwritable", file=error.filename or out, cause=error.strerror)
        raise BoardlabError(failed) from error


def _check_is_ours(out: Path) -> None:
    index = out / "index.html"
    is_site = index.is_file() and _MARK.encode() in index.read_bytes()
    if out.exists() and not is_site and any(p.name[0] != "." for p in out.iterdir()):
        raise BadInput(Phrase("site.build.not_empty", folder=out))


def _own_code(python: Path, course: Path) -> bytes:
    with tempfile.TemporaryDirectory() as name:
        folder, ignore = Path(name), shutil.ignore_patterns(*_NOT_IN_A_BROWSER)
        shutil.copytree(_PACKAGE, folder / "boardlab", ignore=ignore)
        compile_sources(python, folder)
        ignore = shutil.ignore_patterns("__pycache__", ".*")
        shutil.copytree(DATA, folder / "data", ignore=ignore)
        files = files_in(folder)
    # A site is public, so it takes only what a lesson or a board can be made of.
    for part in _OWN:
        own = files_in(course / part).items()
        wanted = re.compile(r"([^.][^/]*/)*[^.][^/]*\.(toml|py)")
        files |= {f"course/{part}/{name}": file for name, file in own if wanted.fullmatch(name)}
    return bundle(files)


def _first_pages() -> Iterator[tuple[str, bytes]]:
    """Yields the parts of the front page and of each lesson's question, as a newcomer gets them."""
    labels = catalogue.titles("en")
    places = {"front": ""} | {f"lesson-{label}": f"?lesson={label}" for label in labels}
    with tempfile.TemporaryDirectory() as empty:
        for lang in LANGUAGES:
            for name, query in places.items():
                page = SitePage(query, lang, FileStore(Path(empty)), lambda *_: None)
                yield f"{lang}-{name}", json.dumps(page.parts).encode()


def _write(out: Path, files: Mapping[str, bytes], first_pages: Mapping[str, bytes]) -> None:
    first = {f"first/{name}.json.bin": gzip.compress(p, mtime=0) for name, p in first_pages.items()}
    words = {lang: Language(lang).section("site.page") for lang in LANGUAGES}
    shared, worker, offline, index = (
        (_STATIC / name).read_text("utf-8")
        for name in ("files.js", "worker.js", "offline.js", "index.html")
    )
    page = _constants(WORDS=words, FIRST_PAGES=list(first_pages)) + script(_STATIC / "site.js")
    content = [*files.values(), *first.values(), "".join([shared, page, worker, index]).encode()]
    # A version's files have a folder of their own, so no browser can mix two versions.
    version = f"v-{hashlib.sha256(b''.join(content)).hexdigest()[:12]}"
    shared = _constants(CACHE=version) + shared
    scripts = {"script.js": (shared + page).encode(), "worker.js": (shared + worker).encode()}
    versioned = {f"{version}/{name}": file for name, file in {**files, **first, **scripts}.items()}
    write_files(out, versioned)
    no_start = "".join(f'<p lang="{lang}">{escape(words[lang]["no_start"])}</p>' for lang in words)
    write_atomically(
        out / "index.html", Template(index).substitute(version=version, no_start=no_start).encode()
    )
    offline = _constants(CACHE=version, NAMES=["./", *versioned]) + offline
    write_atomically(out / "offline.js", offline.encode())
    for old in out.iterdir():
        if _VERSION.fullmatch(old.name) and old.name != version:
            shutil.rmtree(old)


def _constants(**values: object) -> str:
    return "".join(f"const {name} = {json.dumps(value)};\n" for name, value in values.items())
