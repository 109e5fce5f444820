"""Teachers have no compiler, so each pinned package needs a wheel for their computers."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

pytestmark = pytest.mark.install


@pytest.mark.parametrize("python", ["3.11", "3.12", "3.13", "3.14"])
@pytest.mark.parametrize(
    "platform", ["x86_64-pc-windows-msvc", "x86_64-apple-darwin", "aarch64-apple-darwin"]
)
def test_the_pinned_versions_install_from_wheels(platform, python, tmp_path):
    command = [sys.executable, "-m", "uv", "pip", "install", "--dry-run", "--target", tmp_path]
    command += ["--only-binary=:all:", f"--python-platform={platform}"]
    command += [f"--python-version={python}", "-r", "pyproject.toml", "--extra=formulas"]
    command += ["-c", ".ci/constraints.txt", "uv"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
