"""The site's Python: Pyodide and the libraries, fetched at pinned versions and packed once."""

import base64
import gzip
import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Mapping
from importlib.util import find_spec
from pathlib import Path

import platformdirs

from boardlab._base.errors import BoardlabError
from boardlab._base.text import Phrase

_HERE = Path(__file__).parent
REQUIREMENTS = _HERE / "requirements.txt"
#: Each npm package, with its checksum. Some releases of Pyodide have crashed iPhones.
_NPM = {
    "pyodide@314.0.8": (
        "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
    ),
    "plotly.js-cartesian-dist-min@4.1.1": (
        "o8GrFeusncwBIxbBynRJpY4pkgVB6caM+JLpwrLYbbsO7dZ8FJ+SVN2Fr+L7kiG/Z6w4P5O0Jus/Qr5EefHVeg=="
    ),
}
WHEELS_FOR = [
    "--platform=pyemscripten_2026_0_wasm32",
    "--python-version=3.14",
    "--only-binary=:all:",
    "--ignore-requires-python",
]
#: These parts of the wheels and of the standard library are never imported in a browser.
_UNUSED = shutil.ignore_patterns(
    *("tests", "testing", "f2py", "include", "bin", "*.pyi", "*.pxd", "*.pyx", "*.a", "RECORD"),
    *("METADATA", "_pyrepl", "unittest", "xmlrpc", "wsgiref", "pydoc.py", "doctest.py", "pdb.py"),
    *("imaplib.py", "smtplib.py", "ftplib.py", "mailbox.py", "optparse.py", "pickletools.py"),
)
_LOCALES = ("root.dat", "en.dat", "hu.dat")


def runtime(report: Callable[[Phrase], None]) -> Path:
    """Returns the folder with Pyodide's package and, under `site`, the files that a site needs."""
    recipe = hashlib.sha256(Path(__file__).read_bytes() + REQUIREMENTS.read_bytes()).hexdigest()
    folder = platformdirs.user_cache_path("boardlab", False) / f"site-runtime-{recipe[:12]}"
    _program("node")
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            _make(Path(scratch, "made"), Path(scratch), report)
            # Another build may have finished first, and its folder is just as good.
            if not folder.is_dir():
                Path(scratch, "made").rename(folder)
    return folder


def _make(folder: Path, scratch: Path, report: Callable[[Phrase], None]) -> None:
    report(Phrase("site.build.fetching"))
    pyodide, plotly = (_npm_package(name, scratch) for name in _NPM)
    _install_wheels(scratch / "installed")
    shutil.copytree(pyodide, folder / "pyodide")

    report(Phrase("site.build.packing"))
    libraries, standard = scratch / "code" / "libraries", scratch / "code" / "standard"
    shutil.copytree(scratch / "installed", libraries, ignore=_UNUSED)
    for locale in (libraries / "babel" / "locale-data").glob("*.dat"):
        if locale.name not in _LOCALES:
            locale.unlink()
    shutil.unpack_archive(pyodide / "python_stdlib.zip", scratch / "standard")
    shutil.copytree(scratch / "standard", standard, ignore=_UNUSED)
    compile_sources(folder, scratch / "code")
    with zipfile.ZipFile(scratch / "standard.zip", "w") as archive:
        for name, content in files_in(standard).items():
            archive.writestr(zipfile.ZipInfo(name), content)

    packed = {
        "pyodide.js.bin": _gzipped((pyodide / "pyodide.mjs").read_bytes()),
        "pyodide.asm.js.bin": _gzipped((pyodide / "pyodide.asm.mjs").read_bytes()),
        "pyodide.asm.wasm.bin": _gzipped((pyodide / "pyodide.asm.wasm").read_bytes()),
        "python_stdlib.zip.bin": _gzipped((scratch / "standard.zip").read_bytes()),
        "pyodide-lock.json.bin": _gzipped((pyodide / "pyodide-lock.json").read_bytes()),
        "plotly.js.bin": _gzipped((plotly / "plotly-cartesian.min.js").read_bytes()),
        "libraries.bin": bundle(files_in(libraries)),
    }
    write_files(folder / "site", packed)


def compile_sources(runtime: Path, folder: Path) -> None:
    """Replace each .py file by Pyodide's own bytecode, which spares a phone the compiling."""
    arguments = [_HERE / "compile.mjs", runtime / "pyodide", folder]
    _run("node", [_program("node"), *arguments])
    for source in folder.rglob("*.py"):
        source.unlink()


def bundle(files: Mapping[str, bytes]) -> bytes:
    """Returns a line of JSON with each file's name and size, then the contents, all gzipped."""
    index = json.dumps([[name, len(content)] for name, content in files.items()])
    return _gzipped(b"".join([index.encode(), b"\n", *files.values()]))


def files_in(folder: Path) -> dict[str, bytes]:
    found = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _gzipped(content: bytes) -> bytes:
    """The page unpacks these itself, as many static hosts compress nothing."""
    return gzip.compress(content, mtime=0)


def _npm_package(name: str, scratch: Path) -> Path:
    packing = [_program("npm"), "pack", "--loglevel=error", f"--pack-destination={scratch}", name]
    file = scratch / _run("npm", packing).split()[-1]
    if base64.b64encode(hashlib.sha512(file.read_bytes()).digest()).decode() != _NPM[name]:
        raise BoardlabError(Phrase("site.build.checksum", package=name))
    with tarfile.open(file) as archive:
        archive.extractall(file.with_suffix(""), filter="data")
    return file.with_suffix("") / "package"


def _install_wheels(target: Path) -> None:
    if find_spec("pip") is None:
        raise BoardlabError(Phrase("site.build.no_pip", python=sys.executable))
    options = ["--quiet", "--no-deps", "--no-compile", "--require-hashes"]
    install = [sys.executable, "-m", "pip", "install", *options, *WHEELS_FOR]
    _run("pip", [*install, "--target", target, "--requirement", REQUIREMENTS])


def _program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise BoardlabError(Phrase("site.build.no_node", program=name))


def _run(name: str, command: Iterable[str | Path]) -> str:
    done = subprocess.run(list(command), capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        cause = (done.stderr or done.stdout)[-1500:]
        raise BoardlabError(Phrase("site.build.failed", program=name, cause=cause))
    return done.stdout
