"""An iPhone with Safari 14.1 is the oldest browser that the pages are made for."""

import re
from pathlib import Path

import pytest

import boardlab

PACKAGE = Path(boardlab.__file__).parent
#: Only JupyterLab or a printer is given these.
NOT_FOR_PHONES = {"custom.css", "jupyter.js", "printables.css"}
TOO_NEW = {
    ".css": r"@container|container-type|\dcq[whib]|:has\(|color-mix|aspect-ratio|\bcontain:"
    r"|\d[dsl]v[hw]|@layer|subgrid|overflow: *clip|text-wrap|^\s*&",
    ".js": r"\.at\(|structuredClone|findLast|hasOwn\(|BigUint|toSorted|requestSubmit|showModal"
    r"|addEventListener\(.*\{ signal|\(\?<[=!]",
}
FILES = [
    file
    for file in sorted(PACKAGE.rglob("*"))
    if file.suffix in TOO_NEW and file.name not in NOT_FOR_PHONES
]


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_no_feature_is_newer_than_safari_14(file):
    assert not re.findall(TOO_NEW[file.suffix], file.read_text("utf-8"), re.MULTILINE)
