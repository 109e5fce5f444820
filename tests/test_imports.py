"""Imports point one way, and a script that only plays loads no interface."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import networkx
import pytest

import boardlab

PACKAGE = Path(boardlab.__file__).parent

GAMES = {"kit", "monopoly", "firstflat"}
#: A part may import itself and the layers before it.
LAYERS = [
    {"_base"},
    {"engine"},
    {"markov"},
    {"_games"},
    GAMES,
    {"simulation"},
    {"coach"},
    {"monopoly.coach", "firstflat.coach"},
    {"plots"},
    {"ui"},
    {f"{game}.screens" for game in GAMES},
    {"lesson"},
    {"classroom"},
    {"hosts.front"},
    {"hosts", "hosts.jupyter", "hosts.server", "hosts.site"},
    {"widgets"},
    {"cli"},
    {"__init__", "__main__"},
]
DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}
#: The first part that may import a library.
LIBRARIES = {"plotly": "plots", "anywidget": "hosts", "ipywidgets": "hosts"}
LIBRARIES |= {"traitlets": "hosts", "tornado": "hosts"}
LATE = {"flint", "joblib", "networkx", "scipy"}


def part_named(steps):
    """A game's coach and screens, and each host, are parts of their own."""
    return ".".join(steps[:2]) if ".".join(steps[:2]) in DEPTH else steps[0]


def part_of(path):
    return part_named(path.relative_to(PACKAGE).with_suffix("").parts)


def module_of(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )


def imports(path):
    """Those inside functions too, and those that only a type checker sees."""
    tree = ast.parse(path.read_text("utf-8"))
    package = ".".join(path.relative_to(PACKAGE.parent).parent.parts)
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def points_the_wrong_way(part, imported):
    top, _, rest = imported.partition(".")
    if top != "boardlab":
        return DEPTH[part] < DEPTH[LIBRARIES.get(top, "_base")]
    other = part_named(rest.split(".")) or "__init__"
    return other != part and DEPTH.get(other, len(LAYERS)) >= DEPTH[part]


def loaded_by(script):
    code = f"{script}\nimport sys; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return set(done.stdout.split())


SOURCES = sorted(PACKAGE.rglob("*.py"))
#: A game's `parts.py` is the one module that points up, and it imports nothing until it is asked.
LATE_PARTS = {PACKAGE / game / "parts.py" for game in GAMES}
LAYERED = [path for path in SOURCES if path not in LATE_PARTS]


def test_every_module_is_in_a_layer():
    assert set(map(part_of, SOURCES)) == DEPTH.keys()


def test_no_modules_import_each_other_in_a_circle():
    modules = set(map(module_of, SOURCES))
    graph = networkx.DiGraph(
        (module_of(path), name if name in modules else name.rpartition(".")[0])
        for path in LAYERED
        for name in imports(path)
        if name.startswith("boardlab")
    )
    assert graph.number_of_edges() > len(modules)
    assert not [knot for knot in networkx.strongly_connected_components(graph) if len(knot) > 1]


def test_imports_point_one_way():
    wrong = [
        f"{path.relative_to(PACKAGE)} imports {name}"
        for path in LAYERED
        for name in imports(path)
        if points_the_wrong_way(part_of(path), name)
    ]
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize(
    ("part", "imported"),
    [
        ("monopoly", "boardlab.firstflat.Game"),
        ("engine", "boardlab.monopoly"),
        ("plots", "boardlab.widgets.Chart"),
        ("plots", "ipywidgets"),
        ("markov", "plotly.graph_objects"),
    ],
)
def test_the_check_knows_a_wrong_import(part, imported):
    assert points_the_wrong_way(part, imported)


def test_the_shared_layers_know_no_game():
    known = [
        f"{path.relative_to(PACKAGE)} imports {name}"
        for path in SOURCES
        if part_of(path) in ("coach", "plots", "ui")
        for name in imports(path)
        if name.startswith(tuple(f"boardlab.{game}" for game in GAMES))
    ]
    assert not known


def test_progress_bars_are_made_in_one_place():
    makers = {path.name for path in SOURCES for name in imports(path) if name.startswith("tqdm")}
    assert makers == {"progress.py"}


def test_nothing_uses_plotlys_figure_widget():
    for path in SOURCES:
        names = {getattr(node, "attr", "") for node in ast.walk(ast.parse(path.read_bytes()))}
        names |= {name.rpartition(".")[2] for name in imports(path)}
        assert "FigureWidget" not in names, path


@pytest.mark.parametrize("game", ["monopoly", "firstflat"])
def test_playing_from_a_script_loads_no_interface(game):
    loaded = loaded_by(
        f"from boardlab import {game}\n"
        f"game = {game}.Game(['Anna', 'Béla'], seed=1)\n"
        "for _ in range(30):\n"
        "    if not game.over: game.act(game.options[0])\n"
        "game.events(), game.standings()"
    )
    assert not loaded & {*LIBRARIES, *LATE, "boardlab.ui", "boardlab.coach"}


def test_one_widget_loads_no_other():
    loaded = loaded_by("from boardlab.widgets import Chart")
    ours = {name.split(".")[3] for name in loaded if name.startswith("boardlab.hosts.jupyter.")}
    assert ours == {"host", "saving", "chart"}
    assert not loaded & {"pandas", *LATE}
