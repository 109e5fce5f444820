"""Real servers on loopback that touch nothing of the user's."""

import json
import os
import re
import secrets
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

PATIENCE = 120  # seconds; only a failure ever waits so long

_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))

_SETTINGS = {"docmanager-extension/plugin": {"autosave": False}}


def until(condition, what):
    """Poll for something that no page can wait for."""
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.1)
    return found


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def private_environment(folder):
    names = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    names += ["JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR", "BOARDLAB_HOME"]
    places = {name: folder / name.lower() for name in names}
    for place in places.values():
        place.mkdir(parents=True, exist_ok=True)
    for plugin, settings in _SETTINGS.items():
        path = places["JUPYTERLAB_SETTINGS_DIR"] / "@jupyterlab" / f"{plugin}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    return os.environ | {name: str(place) for name, place in places.items()}


class Server:
    """A command that starts a server. It gets `--port` added, and JUPYTER_TOKEN set."""

    def __init__(self, command, folder):
        self.folder = Path(folder)
        self.root = self.folder / "root"
        self.root.mkdir(parents=True, exist_ok=True)
        self.token = secrets.token_hex(16)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = private_environment(self.folder) | {"JUPYTER_TOKEN": self.token}
        self.home = Path(self.environment["BOARDLAB_HOME"])
        self.log = self.folder / "server.log"
        self._command = [*map(str, command), f"--port={self.port}"]
        self.start()

    def start(self):
        # Apart from `folder`, as a socket's path may be only about 100 letters long.
        self._sockets = tempfile.TemporaryDirectory(prefix="jupyter-")
        self.environment["JUPYTER_RUNTIME_DIR"] = self._sockets.name
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                self._command,
                cwd=self.root,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

    def api(self, path, method="GET"):
        headers = {"Authorization": f"token {self.token}"}
        request = urllib.request.Request(f"{self.url}/api/{path}", None, headers, method=method)
        with _DIRECT.open(request, timeout=PATIENCE) as response:
            return json.loads(response.read() or "null")

    def is_up(self):
        assert self.process.poll() is None, f"the server stopped:\n{self.log.read_text()}"
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def stop(self):
        family = []
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(self.process.pid)
            family = [parent, *parent.children(recursive=True)]
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(10)
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.kill()
        self.process.wait()
        self._sockets.cleanup()


@contextmanager
def serving(command, folder):
    server = Server(command, folder)
    try:
        until(server.is_up, "the server to listen")
        yield server
    finally:
        server.stop()


#: For any command that ends up running JupyterLab.
LAB_FLAGS = [
    "--no-browser",
    "--allow-root",
    "--expose-app-in-browser",
    "--ip=127.0.0.1",
    "--ServerApp.port_retries=0",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
    # Else every page load starts yarn, to see whether JupyterLab needs rebuilding.
    "--ServerApp.tornado_settings={'page_config_data': {'buildCheck': False}}",
    "--LanguageServerManager.autodetect=False",
    # On a busy machine another process can take a kernel's TCP port before the kernel binds it.
    *(["--KernelManager.transport=ipc"] if sys.platform == "linux" else []),
]


def jupyterlab(folder):
    """The `boardlab` command, with the course in the server's root."""
    return serving([sys.executable, "-m", "boardlab", "--folder=.", *LAB_FLAGS], folder)


@contextmanager
def class_server(folder, *options):
    """`boardlab class`. Its `link` is the teacher's address, as printed."""
    command = [sys.executable, "-m", "boardlab", "class", "--no-browser", "--lang=en", *options]
    with serving(command, folder) as server:
        server.link = teachers_link(server)
        yield server


def teachers_link(server):
    def printed():
        return server.is_up() and re.search(r"http\S+#key=\S+", server.log.read_text())

    return until(printed, "the teacher's address")[0]


@contextmanager
def app_server(folder, *options):
    """`boardlab app`, with the server's root as its course folder."""
    command = [sys.executable, "-m", "boardlab", "app", "--folder=.", "--no-browser", "--lang=en"]
    with serving([*command, *options], folder) as server:
        server.link = teachers_link(server)
        yield server
