import io

import pytest

from boardlab import cli
from boardlab.cli import lab
from boardlab.hosts.server import app

START = "?urlpath=lab%2Ftree%2Fnotebooks%2Fen%2F00-start.ipynb"

pytestmark = pytest.mark.usefixtures("shipped")


@pytest.fixture(autouse=True)
def english_system(monkeypatch):
    monkeypatch.setattr("locale.getlocale", lambda: ("en_GB", "UTF-8"))


@pytest.fixture
def opened(monkeypatch, tmp_path):
    calls = []
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.setattr(lab, "open_lab", lambda *args: calls.append(args))
    monkeypatch.setattr(app, "serve", calls.append)
    monkeypatch.setenv("BOARDLAB_FOLDER", "")
    return calls


def test_the_bare_command_copies_the_course_and_opens_its_start(opened, tmp_path):
    assert cli.main([]) == 0
    assert opened == [(tmp_path / "boardlab-course", "en/00-start.ipynb", [])]
    assert (tmp_path / "boardlab-course/hu/00-start.ipynb").is_file()
    assert (tmp_path / "boardlab-course/en/teacher/03-key.ipynb").is_file()


def test_language_lesson_and_jupyters_options(opened, capsys):
    cli.main(["--lang", "HU", "--lesson", "3", "--port", "8890"])
    assert opened[0][1:] == ("hu/03-börtön.ipynb", ["--port", "8890"])
    assert "tananyag" in capsys.readouterr().out


@pytest.mark.parametrize("system", ["hu_HU", "Hungarian_Hungary"])
def test_a_hungarian_system_gets_hungarian(opened, monkeypatch, system):
    monkeypatch.setattr("locale.getlocale", lambda: (system, "UTF-8"))
    cli.main([])
    assert opened[0][1] == "hu/00-start.ipynb"


def test_the_app_is_for_this_machine_and_has_a_token_unless_told(opened, monkeypatch):
    cli.main(["app"])
    cli.main(["app"])
    monkeypatch.setenv("JUPYTER_TOKEN", "kocka")
    cli.main(["app", "--port=8890", "--no-browser", "--theme=dark", "--lesson=3", "--host=::"])
    cli.main(["class"])
    first, second, told, live = opened
    assert first.host == "127.0.0.1" and len(first.token) >= 16 and first.token != second.token
    assert told == app.Options("::", 8890, "en", False, "", False, "dark", "kocka", "3")
    assert live.token is None


@pytest.mark.parametrize("command", ["app", "class"])
def test_a_mistyped_course_folder_is_named(opened, capsys, command):
    assert cli.main([command, "--folder=nowhere"]) == 1
    assert "no folder nowhere" in capsys.readouterr().err and not opened


def test_a_copy_has_the_keys_only_on_request_and_keeps_those_it_has_fresh(shipped, tmp_path):
    key, copy = tmp_path / "c/en/teacher/03-key.ipynb", ["copy", f"--folder={tmp_path / 'c'}"]
    cli.main(copy)
    assert (tmp_path / "c/en/03-jail.ipynb").exists() and not key.parent.exists()
    cli.main([*copy, "--teacher"])
    (shipped / "en/teacher/03-key.ipynb").write_text("newer")
    cli.main(copy)
    assert key.read_text() == "newer"


@pytest.mark.parametrize("words", [["lnik"], ["--lang", "de"], ["lab", "hu"], ["copy", "--port=1"]])
def test_a_mistyped_command_opens_nothing(opened, words):
    with pytest.raises(SystemExit, match="2"):
        cli.main(words)
    assert not opened


def test_a_lesson_that_does_not_exist(opened, capsys):
    assert cli.main(["--lesson", "98"]) == 1
    assert "no lesson 98" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("given", "source"),
    [
        ("https://github.com/school/lab", "gh/school/lab/HEAD"),
        (" https://www.GitHub.com/school/lab.git/ ", "gh/school/lab/HEAD"),
        ("github.com/school/lab?tab=readme#top", "gh/school/lab/HEAD"),
        ("git@github.com:school/lab.git", "gh/school/lab/HEAD"),
        ("https://me:secret@github.com/school/lab", "gh/school/lab/HEAD"),
        ("https://github.com/school/lab/tree/v1.0/notebooks", "gh/school/lab/v1.0"),
        ("https://github.com/school/lab/tree/feature/x", "gh/school/lab/feature%2Fx"),
        ("https://github.com/school/lab/blob/a/b/README.md", "gh/school/lab/a%2Fb"),
        ("https://github.com/school/lab/releases/tag/v2", "gh/school/lab/v2"),
        ("https://gitlab.com/a/b/-/tree/feature/x/docs?ref_type=heads", "gl/a%2Fb/feature%2Fx"),
        ("https://bitbucket.org/a/b/src/main/", "git/https%3A%2F%2Fbitbucket.org%2Fa%2Fb/main"),
        (
            "https://bitbucket.org/a/b/pull-requests/",
            "git/https%3A%2F%2Fbitbucket.org%2Fa%2Fb/HEAD",
        ),
        ("codeberg.org/a/b/src/branch/x/y/data", "git/https%3A%2F%2Fcodeberg.org%2Fa%2Fb/x%2Fy"),
        ("https://git.example.org/a/b/-/issues", "git/https%3A%2F%2Fgit.example.org%2Fa%2Fb/HEAD"),
        ("https://github.com/school/lab/issues", "gh/school/lab/HEAD"),
        ("https://gitlab.com/school/maths/lab/-/tree/main", "gl/school%2Fmaths%2Flab/main"),
        (
            "https://me:secret@example.org:8443/a.git",
            "git/https%3A%2F%2Fexample.org%3A8443%2Fa.git/HEAD",
        ),
    ],
)
def test_binder_links(capsys, given, source):
    assert cli.main(["link", given]) == 0
    assert capsys.readouterr().out == f"https://mybinder.org/v2/{source}{START}\n"


def test_a_branch_that_was_read_from_the_address_is_named(capsys):
    cli.main(["link", "github.com/a/b/tree/feature/x"])
    assert "feature/x" in capsys.readouterr().err


def test_hungarian_goes_down_a_pipe_that_lacks_its_letters(monkeypatch, tmp_path):
    pipe = io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.setattr("sys.stdout", pipe)
    assert cli.main(["copy", "--lang=hu", f"--folder={tmp_path / 'őszi'}"]) == 0
    assert b"?szi" in pipe.buffer.getvalue()


def test_a_binder_link_to_a_lesson_with_no_code(capsys):
    cli.main(["link", "github.com/a/b", "--lang=hu", "--lesson=3", "--ref=year/9", "--app"])
    page = "boardlab%2F%3Flang%3Dhu%26lesson%3D3"
    assert capsys.readouterr().out == f"https://mybinder.org/v2/gh/a/b/year%2F9?urlpath={page}\n"


@pytest.mark.parametrize(
    "given",
    [
        "",
        ".",
        "../lab",
        "/home/me/lab",
        "C:\\lab",
        "file:///lab",
        "REPO_URL",
        "github.com/school",
        "https://raw.githubusercontent.com/a/b/main/README.md",
        "https://school.github.io/lab",
    ],
)
def test_no_link_is_invented(capsys, given):
    assert cli.main(["link", given]) == 1
    printed = capsys.readouterr()
    assert not printed.out
    assert "public git repository" in printed.err


def test_printing_twice_keeps_the_first_sheet(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert cli.main(["print", "monopoly", "--board=uk"]) == 0
    assert cli.main(["print", "monopoly", "--board=us"]) == 0
    assert "Mayfair" in (tmp_path / "monopoly-en.html").read_text("utf-8")
    assert "Boardwalk" in (tmp_path / "monopoly-en-new.html").read_text("utf-8")
