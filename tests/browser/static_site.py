"""The static site on a plain web host, under a path, and a visitor's browser on it."""

import subprocess
import sys
import threading
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.browser.harness import Tab
from tests.browser.servers import private_environment

PATH = "/school/maths"


def build(folder):
    """Builds `folder/site` by the command, with the lessons of `folder/course`."""
    (folder / "course").mkdir(exist_ok=True)
    command = [sys.executable, "-m", "boardlab", "site", "site", "--folder", "course"]
    done = subprocess.run(
        command, cwd=folder, env=private_environment(folder), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return folder / "site"


@contextmanager
def hosting(site, before_sending=lambda size: None):
    """Yields a server whose `sent` lists each request's path and the bytes of its answer."""
    host = SimpleNamespace(sent=[], folder=Path(site), is_down=False)

    class Files(SimpleHTTPRequestHandler):
        def do_GET(self):
            if host.is_down or not self.path.startswith(f"{PATH}/"):
                return self.connection.close() if host.is_down else self.send_error(404)
            self.path, self.directory = self.path.removeprefix(PATH), str(host.folder)
            self.entry = [self.path, 0]
            host.sent.append(self.entry)
            return super().do_GET()

        def copyfile(self, source, out):
            while piece := source.read(16_000):
                before_sending(len(piece))
                self.entry[1] += out.write(piece)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Files) as server:
        server.handle_error = lambda *_: None
        host.url = f"http://127.0.0.1:{server.server_port}{PATH}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield host
        finally:
            server.shutdown()


class Site(Tab):
    def start(self, **query):
        self.page.goto(f"{self.server.url}/?{urlencode(query)}")
        self.wait_until_idle()

    def reload(self):
        self.wait_until_idle()
        self.page.reload()
        self.wait_until_idle()

    def wait_until_idle(self):
        """Waits until Python has started, and has acted on all that was pressed and stored it."""
        expect(self.page.locator("html[data-busy=false], #failed").first).to_be_attached()
        assert not (failed := self.page.locator("#failed").all_inner_texts()), failed

    def wait_until_kept(self):
        """Waits until the service worker has the whole site."""
        self.page.wait_for_function("navigator.serviceWorker.controller?.state === 'activated'")

    def wait_for_version(self, version):
        """Waits until the service worker of a new version has taken over."""
        kept = "async version => (await caches.keys()).some(name => name.endsWith(version))"
        idle = """async () => {
            const {installing, waiting, active} = await navigator.serviceWorker.ready;
            return !installing && !waiting && active.state === "activated";
        }"""
        while not (self.page.evaluate(kept, version) and self.page.evaluate(idle)):
            self.page.wait_for_timeout(100)

    def screen(self, index=0):
        return self.page.locator(".bl main").first

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).first.click()
        self.wait_until_idle()
