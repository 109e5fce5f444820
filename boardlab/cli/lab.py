"""JupyterLab, opened on the course."""

import os
from pathlib import Path
from urllib.parse import quote

#: A Jupyter configuration folder, which Binder and JupyterHub use too: the Start button, no file
#: browser, no news pop-up over the game, and no cells taken out of the page while scrolled away.
#: A user's own JupyterLab settings override it.
SETTINGS = Path(__file__).parent / "settings"


def open_lab(folder: Path, page: str, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    # Else a kernel that some other Python registered as "python3" may run the notebooks.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    theirs = os.environ.get("JUPYTER_CONFIG_PATH")
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, [theirs, str(SETTINGS)]))
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={folder}",
            f"--LabApp.default_url=/lab/tree/{quote(page)}",
            *(["--allow-root"] if as_root and "--allow-root" not in options else []),
            *options,
        ]
    )
