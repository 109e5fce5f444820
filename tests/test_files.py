import sys
import time
from pathlib import Path

import pytest

from boardlab import BoardlabError
from boardlab._base.files import decode_text, is_device_name, write_atomically
from boardlab.ui.editor.keeping import file_name


@pytest.mark.parametrize("text", ["a", "Ő", "½", "„x”", "Győző;Űr;1\u00a0500\n", "±€±É"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
def test_short_and_odd_texts_are_decoded_right(text, encoding):
    text = text.encode(encoding, "ignore").decode(encoding)
    assert decode_text(text.replace("\n", "\r\n").encode(encoding)) == text


@pytest.mark.parametrize(("refusals", "kept"), [(3, b"new"), (99, b"old")])
def test_a_save_waits_a_while_for_a_file_that_is_held(refusals, kept, tmp_path, monkeypatch):
    replace, answers = Path.replace, iter(range(refusals, -1, -1))

    def held(draft, target):
        if next(answers):
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    (tmp_path / "save").write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(time, "sleep", lambda seconds: None)
    if kept == b"new":
        write_atomically(tmp_path / "save", b"new")
    else:
        with pytest.raises(BoardlabError, match="Access is denied"):
            write_atomically(tmp_path / "save", b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [kept]


def test_the_names_of_windows_devices(tmp_path, monkeypatch):
    assert all(map(is_device_name, ["aux", "CON.toml", "nul .tar.gz", "com1", "LPT²"]))
    assert not any(map(is_device_name, ["conga.toml", "com10", "my aux"]))
    with pytest.raises(BoardlabError, match="on Windows"):
        file_name("Con.toml")
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(BoardlabError, match="on Windows"):
        write_atomically(tmp_path / "aux.json", b"")
