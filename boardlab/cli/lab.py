"""JupyterLab, opened on the course."""

import os
from pathlib import Path
from urllib.parse import quote

from jupyterlab.labapp import LabApp

from boardlab.cli.jupyter import SETTINGS


def open_lab(folder: Path, page: str, options: list[str]) -> None:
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
