"""Binder links, made from the address of the user's own copy of the repository."""

import re
from urllib.parse import quote, unquote, urlsplit

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase
from boardlab.cli import course

_BINDER = "https://mybinder.org/v2"
_HOST = re.compile(r"[\w-]+(\.[\w-]+)+")
#: What a forge adds to the address while one browses the files: GitHub and GitLab, Codeberg,
#: Bitbucket and SourceHut. A branch's name may hold slashes, so only the path shows where it ends.
_BROWSED = re.compile(
    r"(?P<repo>[^/]+/.+?)(?:/-)?/(?:(?:src|commits)/(?:branch|tag|commit)|tree|blob|src|commits?"
    r"|branch|releases/tag)/(?P<ref>.+?)"
    r"(?:/(?:item|\.ci|benchmarks|binder|boardlab|data|docs|notebooks|tests)(?:/.*)?"
    r"|/(?:LICENSE|Makefile|[^/]+\.(?:md|toml)))?"
)
#: Where a repository is always OWNER/NAME, and all after that is a page about it.
_TWO_STEPS = ("github.com", "bitbucket.org", "codeberg.org", "git.sr.ht")
#: These serve a repository's files or pages, but cannot be cloned.
_NO_GIT = (".githubusercontent.com", ".github.io", ".gitlab.io", "mybinder.org", "nbviewer.org")


def ref_in(repository: str) -> str | None:
    """The branch, tag or commit that a browsed address shows."""
    browsed = _BROWSED.fullmatch(_split(repository)[2])
    return unquote(browsed["ref"]) if browsed else None


def binder_link(repository: str, lang: str, lesson: int, ref: str | None, app: bool) -> str:
    """Returns the link to a lesson, or with 0 to the start page."""
    notebook = course.notebook(lang, lesson)
    page = _app_page(lang, lesson) if app else f"lab/tree/notebooks/{notebook}"
    host, port, path = _split(repository)
    if browsed := _BROWSED.fullmatch(path):
        path = browsed["repo"]
    path = "/".join(path.split("/")[:2]) if host in _TWO_STEPS else path.partition("/-/")[0]
    project = path.removesuffix(".git")
    if host in (*_TWO_STEPS, "gitlab.com") and "/" not in project:
        raise BadInput(Phrase("cli.not_a_repository"))
    if host == "github.com":
        source = f"gh/{project}"
    elif host == "gitlab.com":
        source = "gl/" + quote(project, safe="")
    else:
        source = "git/" + quote(f"https://{host}{port}/{path}", safe="")
    ref = ref or ref_in(repository) or "HEAD"
    return f"{_BINDER}/{source}/{quote(ref, safe='')}?urlpath={quote(page, safe='')}"


def _app_page(lang: str, lesson: int) -> str:
    """binder/jupyter_config.json has Jupyter start `boardlab app` behind this path."""
    from boardlab.lesson.catalogue import offered

    if lesson and str(lesson) not in offered():
        raise BadInput(Phrase("cli.no_app_lesson", lesson=str(lesson)))
    return f"boardlab/?lang={lang}" + (f"&lesson={lesson}" if lesson else "")


def _split(repository: str) -> tuple[str, str, str]:
    """Host, port and path. A user name or password is dropped: the link is for a whole class."""
    text = re.sub(r"^[\w.-]+@([\w.-]+):", r"ssh://\1/", repository.strip().removeprefix("git+"))
    try:
        url = urlsplit(text if "://" in text else f"https://{text}")
        port = f":{url.port}" if url.port and url.scheme != "ssh" else ""
    except ValueError as error:
        raise BadInput(Phrase("cli.not_a_repository")) from error
    host, path = (url.hostname or "").removeprefix("www."), url.path.strip("/")
    known = url.scheme in ("http", "https", "ssh", "git")
    if host.endswith(_NO_GIT) or not (
        known and _HOST.fullmatch(host) and re.fullmatch(r"\S+", path)
    ):
        raise BadInput(Phrase("cli.not_a_repository"))
    return host, port, path
