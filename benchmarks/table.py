"""How quickly a game's widget appears and answers, in real JupyterLab and Chromium.

    python -m benchmarks.table [monopoly | firstflat]

The peer is one bare plotly FigureWidget. Each start is timed in a new page and a new kernel,
from running the cell, imports included. All times are taken inside the page.
"""

import compileall
import statistics
import sys
from pathlib import Path

import psutil
from tqdm import tqdm

import boardlab
from tests.browser.harness import open_lab

STARTS = 3
CLICKS = 30
#: A person looks before clicking again; this lets tokens and the chart come to rest.
BETWEEN_CLICKS_MS = 900

PEER = "import plotly.graph_objects as go\ngo.FigureWidget(go.Bar(y=[1, 2, 3]))"
#: What keeps a game going at turn 1,000: cash that never runs out, or a flat that nobody can buy.
ENDLESS = {
    "monopoly": "rules = kind.Rules(starting_cash=10**8)",
    "firstflat": "flat, *others = board.items\n"
    "board = replace(board, items=(replace(flat, price=10**9), *others))",
}
LONG_GAME = """
import boardlab
from msgspec.structs import replace
kind = boardlab.{name}
board, rules = kind.Game.SPEC.board_and_rules(None, None)
{endless}
game = kind.Game(["Anna", "Béla", "Csilla", "Dani"], board, rules, seed=1)
game.fast_forward({turn} - 1)
assert game.turn == {turn}
boardlab.play(game)
"""

TIME_START = """async selectors => {
    const frame = () => new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    const start = performance.now();
    jupyterapp.commands.execute("notebook:run-all-cells");
    while (!selectors.every(selector => inWidgets(selector))) await frame();
    await frame();
    return performance.now() - start;
}"""
TIME_CLICK = """() => new Promise(done => {
    const table = inWidgets(".bl-table"), before = table.dataset.revision;
    const choices = [".bl-primary", ".bl-actions button"].map(name => `.bl-middle ${name}`);
    const button = choices.map(choice => table.querySelector(choice)).find(Boolean);
    const start = performance.now();
    const changes = new MutationObserver(() => {
        if (table.dataset.revision === before) return;
        changes.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    });
    changes.observe(table, {attributes: true});
    button.click();
})"""


def time_start(lab, source, *selectors):
    lab.new(source)
    lab.page.wait_for_timeout(2000)
    elapsed = lab.page.evaluate(TIME_START, [".js-plotly-plot .main-svg", *selectors])
    lab.stop_kernels()
    return elapsed


def time_clicks(lab, name, turn):
    lab.run(LONG_GAME.format(name=name, endless=ENDLESS[name], turn=turn))
    lab.wait_for_charts()
    times = []
    for _ in tqdm(range(CLICKS), desc=f"clicks from turn {turn}", leave=False):
        lab.page.wait_for_timeout(BETWEEN_CLICKS_MS)
        times.append(lab.page.evaluate(TIME_CLICK))
    kernel = psutil.Process(int(lab.execute("import os; print(os.getpid())")))
    megabytes = kernel.memory_info().rss / 1e6
    lab.stop_kernels()
    return statistics.median(times), megabytes


def main(name="monopoly"):
    # As pip leaves an installed package, and as the peer is.
    compileall.compile_dir(Path(boardlab.__file__).parent, quiet=1)
    with open_lab() as lab:
        ours, peer = [], []
        for _ in tqdm(range(STARTS), desc="starts", leave=False):
            source = f"import boardlab\nboardlab.play({name!r})"
            ours.append(time_start(lab, source, ".bl-middle .bl-primary"))
            peer.append(time_start(lab, PEER))
        early, _ = time_clicks(lab, name, 10)
        late, megabytes = time_clicks(lab, name, 1000)
    start, bare = statistics.median(ours), statistics.median(peer)
    print(
        f"cell to board and chart: {start:.0f} ms; FigureWidget {bare:.0f} ms; {start / bare:.2f}"
    )
    print(f"click to painted board: {early:.0f} ms at turn 10, {late:.0f} ms at turn 1,000")
    print(f"kernel at turn 1,000: {megabytes:.0f} MB resident")


if __name__ == "__main__":
    main(*sys.argv[1:])
