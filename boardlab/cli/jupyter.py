"""The Jupyter server extension that `settings/` switches on."""

from pathlib import Path
from typing import Any

from tornado.web import RedirectHandler

#: A Jupyter configuration folder, which Binder and JupyterHub use too: the Start button, no news
#: pop-up over the game, and no cells taken out of the page while they are scrolled away.
#: Start restarts the kernel: plain Run All scrolls to the page's end, and fails on a dead kernel.
#: A user's own JupyterLab settings override it.
SETTINGS = Path(__file__).parent / "settings"


def _load_jupyter_server_extension(server: Any) -> None:
    server.web_app.settings["static_custom_path"].append(str(SETTINGS / "custom"))
    # Only a page that is opened in Simple mode starts with the file browser shut.
    course_page = rf"{server.base_url}lab/tree/(.*(?:en|hu)/\d\d-[\w-]+\.ipynb)"
    simple = {"url": f"{server.base_url}doc/tree/{{0}}", "permanent": False}
    server.web_app.add_handlers(".*$", [(course_page, RedirectHandler, simple)])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
