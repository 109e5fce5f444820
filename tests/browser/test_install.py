"""Installed outside the checkout, the command opens the course and both games play."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.harness import App, Lab, using
from tests.browser.servers import LAB_FLAGS, private_environment, serving

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.install

WHOLE_GAMES = """
import boardlab
for name in ("monopoly", "firstflat"):
    print(boardlab.simulate(name, games=2, players=2, seed=1).turns.min())
"""


def uv(*words):
    subprocess.run([sys.executable, "-m", "uv", "--quiet", *map(str, words)], check=True)


def wheel(folder):
    uv("build", ROOT, "--out-dir", folder)  # by way of the source archive, as a release is
    return next(folder.glob("*.whl"))


def git_url(_folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize(("source", "lang"), [(wheel, "en"), (git_url, "hu")])
def test_an_installed_boardlab(browser, tmp_path, source, lang):
    venv = tmp_path / "venv"
    uv("venv", "--python", sys.executable, venv)
    uv("pip", "install", "--python", venv, "-c", ROOT / ".ci/constraints.txt", source(tmp_path))
    command = [venv / ("Scripts" if sys.platform == "win32" else "bin") / "boardlab"]
    command += ["--folder=.", f"--lang={lang}", *LAB_FLAGS]

    with serving(command, tmp_path) as server, using(Lab(browser, server)) as lab:
        for shipped in (ROOT / "notebooks").glob("*/[!.]*.ipynb"):
            copy = server.root / shipped.relative_to(ROOT / "notebooks")
            assert copy.is_file()

        assert lab.page.request.get(f"{server.url}/api/contents").status == 403
        lab.page.goto(f"{server.url}/?token={server.token}")
        lab.wait_for_notebook(f"{lang}/00-start.ipynb")
        assert Path(lab.execute("import boardlab; print(boardlab.__file__)")).is_relative_to(venv)
        lab.run_all()
        expect(lab.page.locator(".bl").first).to_be_visible()

        assert [int(turns) > 10 for turns in lab.execute(WHOLE_GAMES).split()] == [True, True]
        for name in ("monopoly", "firstflat"):
            game = f"boardlab.{name}.Game(['Anna', 'Béla'], seed=1)"
            lab.run(f"import boardlab; game = {game}; boardlab.play(game, lang={lang!r})")
            lab.wait_for_charts()
            table = lab.output(0).locator(".bl-table")
            before = table.get_attribute("data-revision")
            table.locator(".bl-middle .bl-primary").click()
            expect(table).not_to_have_attribute("data-revision", before)
            expect(lab.output(0).locator(".bl-error").first).to_be_empty()


def test_the_lowest_declared_versions(browser, tmp_path):
    venv = tmp_path / "venv"
    uv("venv", "--python", sys.executable, venv)
    uv(
        "pip",
        "install",
        "--python",
        venv,
        "--resolution=lowest-direct",
        "-r",
        ROOT / "pyproject.toml",
        "--extra=formulas",
    )
    uv("pip", "install", "--python", venv, "--no-deps", ROOT)
    scripts = venv / ("Scripts" if sys.platform == "win32" else "bin")
    check = [scripts / "python", "-P", Path(__file__).with_name("each_dependency.py")]
    subprocess.run(check, check=True, cwd=tmp_path, env=private_environment(tmp_path))

    command = [scripts / "boardlab", "--folder=."]
    with serving([*command, *LAB_FLAGS], tmp_path) as server, using(Lab(browser, server)) as lab:
        lab.page.goto(f"{server.url}/?token={server.token}")
        lab.wait_for_notebook("en/00-start.ipynb")
        lab.press_start()
        lab.wait_for_charts(2)
        # A starting kernel sometimes logs a harmless race of its own: ipython/ipykernel issue 1567.
        log = re.sub(r"Traceback.*\n( .*\n)+\S.*'_control_lock'.*", "", server.log.read_text())
        assert "Traceback" not in log, log
    command.insert(1, "app")
    with (
        serving([*command, "--no-browser"], tmp_path) as server,
        using(App(browser, server)) as app,
    ):
        app.start(lab="rules", lang="hu")
        app.wait_for_charts()
