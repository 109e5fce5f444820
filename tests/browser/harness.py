"""Drive Chromium. The `app` fixture is quick; `lab` is for what needs JupyterLab or a kernel.

From a script:

from tests.browser.harness import open_lab

with open_lab() as lab:
    lab.run("import boardlab", "boardlab.play('monopoly')")
    lab.wait_for_charts()
    lab.page.screenshot(path="game.png")
"""

import secrets
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

import nbformat
from playwright.sync_api import expect, sync_playwright

from boardlab._base.places import NOTEBOOKS
from tests.browser.servers import PATIENCE, jupyterlab

#: The shell has no windows or menus to draw, so it is much quicker. Playwright's own is one too.
_CHROMIUMS = "chromium-headless-shell", "chromium", "chromium-browser"
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    # A request that would leave is recorded by `Tab`, and goes nowhere.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]
_PANEL = "jupyterapp.shell.currentWidget"
#: For tests' own scripts: `document.querySelector` does not look into shadow roots.
_IN_WIDGETS = """window.inWidgets = (selector, root = document) => root.querySelector(selector)
    ?? [...root.querySelectorAll("*")].filter(host => host.shadowRoot)
        .map(host => inWidgets(selector, host.shadowRoot)).find(Boolean)"""


@contextmanager
def chromium():
    expect.set_options(timeout=PATIENCE * 500)
    with sync_playwright() as playwright:
        path = next(filter(None, map(shutil.which, _CHROMIUMS)), None)
        browser = playwright.chromium.launch(executable_path=path, args=_FLAGS)
        try:
            yield browser
        finally:
            browser.close()


class Tab:
    """A laptop's browser window that notes our scripts' errors and requests to other servers."""

    def __init__(self, browser, server, **options):
        self.server = server
        self.problems = []
        self.context = browser.new_context(viewport={"width": 1366, "height": 768}, **options)
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.grant_permissions(["clipboard-read", "clipboard-write"])
        self.context.add_init_script(_IN_WIDGETS)
        self.context.on("request", self._note_request)
        self.context.on("weberror", lambda event: self._note_error(event.error.stack or ""))
        self.context.on("console", self._note_console)
        self.page = self.context.new_page()

    def wait_for_charts(self, count=1):
        """Until at least so many charts are painted, and no visible one is behind its figure."""
        painted = self.page.locator(".bl-plot:visible:has(.main-svg)")
        expect(painted.nth(count - 1)).to_be_visible()
        expect(self.page.locator(".bl-plot:visible[aria-busy=true]")).to_have_count(0)

    def check(self):
        assert not self.problems, "\n".join(self.problems)

    def close(self):
        self.context.close()

    def _note_request(self, request):
        url = urlsplit(request.url)
        if url.scheme in ("http", "https") and url.netloc != urlsplit(self.server.url).netloc:
            self.problems.append(f"a request left the server: {request.url}")

    def _note_error(self, text):
        # Our scripts and plotly.js run from blob: addresses; JupyterLab's own errors are not ours.
        if any(ours in text for ours in ("blob:", "[anywidget]", "/script.js")):
            self.problems.append(f"page error: {text}")

    def _note_console(self, message):
        # A test may stop a server on purpose.
        if message.type == "error" and not message.text.startswith("WebSocket connection"):
            self._note_error(f"{message.text} ({message.location['url']})")


class Lab(Tab):
    """One notebook at a time. `folder` is the kernel's working folder, `home` its BOARDLAB_HOME."""

    def __init__(self, browser, server):
        super().__init__(browser, server)
        self.home = server.home
        self.folder = server.root / secrets.token_hex(4)
        self.folder.mkdir()

    def run(self, *sources):
        """Make a notebook with these code cells, open it and run it."""
        self.new(*sources)
        self.run_all()

    def new(self, *sources):
        notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        path = self.folder / f"{secrets.token_hex(4)}.ipynb"
        nbformat.write(notebook, path)
        self.visit(path)

    def open(self, name):
        """Open a copy of a shipped notebook, such as "en/00-start.ipynb". It is not run."""
        shutil.copytree(NOTEBOOKS, self.folder, dirs_exist_ok=True)
        self.visit(self.folder / name)

    def start(self, name, theme="light"):
        """Open a shipped notebook, and press its Start button as a newcomer does."""
        self.open(name)
        if theme != "light":
            self.theme(theme)
        self.press_start()

    def press_start(self):
        """Waits until the last cell has run. Fails if one raises."""
        self.page.evaluate(
            """() => { window.started = new Promise(resolve => {
                const hear = (_, {id, result}) => id.endsWith("run-all") && resolve(result);
                jupyterapp.commands.commandExecuted.connect(hear);
            }) }"""
        )
        self.front.get_by_text("▶ Start", exact=True).first.click()
        self.page.evaluate("async () => { await started }")
        assert not self._errors(), self._errors()[0]

    def open_beside(self, name):
        """Run another shipped notebook in this browser tab, then come back to this one."""
        first, other = self._path, f"{self.folder.name}/{name}"
        self.command("docmanager:open", path=other)
        self.wait_for_notebook(other)
        self.press_start()
        expect(self.front.locator(".bl").first).to_be_visible()
        self.command("docmanager:open", path=first)
        self.wait_for_notebook(first)

    @property
    def front(self):
        """The notebook that is in front."""
        return self.page.locator("id=" + self.page.evaluate(f"{_PANEL}.id"))

    def screen(self, index=0):
        """The output of the front notebook's first widget, or of a later one."""
        return self.front.locator(".jp-OutputArea:has(.bl)").nth(index)

    def visit(self, path):
        """Open a notebook that lies under the server's root."""
        self._path = Path(path).relative_to(self.server.root).as_posix()
        workspace = f"{self.server.url}/doc/workspaces/{secrets.token_hex(4)}"
        self.page.goto(f"{workspace}/tree/{quote(self._path)}?token={self.server.token}")
        self.wait_for_notebook(self._path)

    def run_all(self, allow_errors=False):
        """Run every cell, and wait for the last. Fails if one raises."""
        self.command("notebook:run-all-cells")
        assert allow_errors or not self._errors(), self._errors()[0]
        self.cell(0).evaluate("cell => cell.scrollIntoView()")

    def _errors(self):
        return self.page.evaluate(
            f"""() => {_PANEL}.content.model.toJSON().cells.flatMap(cell => cell.outputs ?? [])
                .filter(out => out.output_type === "error").map(out => out.traceback.join("\\n"))"""
        )

    def run_cell(self, index):
        self.page.evaluate(f"index => {{ {_PANEL}.content.activeCellIndex = index }}", index)
        self.command("notebook:run-cell")

    def execute(self, code):
        """Run code in the notebook's kernel, in no cell, and give what it printed."""
        return self.page.evaluate(
            f"""async code => {{
                const {{kernel}} = {_PANEL}.sessionContext.session;
                const future = kernel.requestExecute({{code, store_history: false}});
                let printed = "";
                future.onIOPub = ({{content}}) => {{ printed += content.text ?? "" }};
                const {{content}} = await future.done;
                if (content.status !== "ok") throw Error(`${{content.ename}}: ${{content.evalue}}`);
                return printed.trim();
            }}""",
            code,
        )

    def cell(self, index):
        return self.front.locator(".jp-Cell").nth(index)

    def output(self, index):
        return self.cell(index).locator(".jp-OutputArea").first

    def command(self, name, **arguments):
        self.page.evaluate(
            """([name, args, seconds]) => new Promise((resolve, reject) => {
                setTimeout(() => reject(Error(`${name} did not finish`)), 1000 * seconds);
                jupyterapp.commands.execute(name, args).then(() => resolve(), reject);
            })""",
            [name, arguments, 2 * PATIENCE],
        )

    def theme(self, name):
        """Switch to "light" or "dark"."""
        self.command("apputils:change-theme", theme=f"JupyterLab {name.title()}")
        light = str(name == "light").lower()
        expect(self.page.locator("body")).to_have_attribute("data-jp-theme-light", light)
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def reload(self):
        """Save the notebook and load the page again. The kernel lives on."""
        self.page.evaluate(f"{_PANEL}.context.save()")
        self.visit(self.server.root / self._path)

    def restart_kernel(self):
        self.page.evaluate(f"async () => {{ await {_PANEL}.sessionContext.restartKernel() }}")
        self.wait_for_notebook(self._path)

    def stop_kernels(self):
        for session in self.server.api("sessions"):
            self.server.api(f"sessions/{session['id']}", "DELETE")

    def close(self):
        """Leave the server as it was found: no kernels, no autosaves, the light theme."""
        super().close()
        self.stop_kernels()
        shutil.rmtree(self.home)
        self.home.mkdir()
        for chosen in self.server.folder.glob("*/@jupyterlab/apputils-extension/themes.*"):
            chosen.unlink()

    def wait_for_notebook(self, path):
        """Until the notebook at this path under the root is in front, and its kernel answers."""
        self.page.wait_for_function(
            f"""path => {{
                const panel = window.jupyterapp && {_PANEL};
                return panel?.context?.path === path && panel.context.isReady && panel.isRevealed
                    && panel.sessionContext.session?.kernel?.connectionStatus === "connected"
                    && !document.querySelector("#jupyterlab-splash");
            }}""",
            arg=path,
        )
        self.execute("pass")


class App(Tab):
    """One visitor of `boardlab app`. Each has a cookie, and so work, of its own."""

    def start(self, theme="light", **query):
        """Open a place, such as `game="pig", lang="hu"`, with the token."""
        self.page.emulate_media(color_scheme=theme)
        self.page.goto(f"{self.server.url}/?{urlencode(query | {'token': self.server.token})}")
        expect(self.screen()).to_be_visible()

    def screen(self, index=0):
        """The game, lesson or lab that is open, or else the front page's tiles."""
        return self.page.locator(".bl main").first


@contextmanager
def using(tab):
    """Close a tab after use, and fail if it noted a problem."""
    try:
        yield tab
    except BaseException as error:
        error.add_note("\n".join(tab.problems))
        raise
    finally:
        tab.close()
    tab.check()


@contextmanager
def open_lab():
    with (
        tempfile.TemporaryDirectory(prefix="boardlab-") as folder,
        jupyterlab(folder) as server,
        chromium() as browser,
        using(Lab(browser, server)) as lab,
    ):
        yield lab
