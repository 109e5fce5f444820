"""The static site in Chromium, over loopback: python -m benchmarks.static_site

Chromium slows a page's own thread, and not its workers. So a click's time is the one measured with
the page slowed four times, plus three more times what the worker took.
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

from boardlab.hosts.site import runtime
from tests.browser.harness import chromium
from tests.browser.static_site import Site, build, hosting

RUNS, CLICKS, SLOWDOWN, BYTES_A_SECOND = 3, 40, 4, 10e6 / 8

BARE_WORKER = """import {loadPyodide} from "./pyodide.mjs";
const python = await loadPyodide({packages: [new URL("%s", import.meta.url).href]});
python.runPython("import numpy");
postMessage(0);"""
BARE_PAGE = """<script>
new Worker("bare.js", {type: "module"}).onmessage = () => (window.ready = performance.now());
</script>"""
#: It notes when the page has first painted a text.
PROBES = """
window.seen = (selector) => new Promise((done) => {
    const look = () => requestAnimationFrame(
        () => inWidgets(selector) ? setTimeout(() => done(performance.now())) : look());
    look();
});
window.readable = seen(".bl-hero, .bl-opening");
"""
#: It notes how long the worker takes to answer each move.
WORKER_PROBE = """() => {
    const [hear, post] = [onmessage, postMessage];
    let began;
    self.answers = [];
    onmessage = (event) => {
        if (event.data.message?.type === "move") began = performance.now();
        hear(event);
    };
    postMessage = (message) => {
        if (message.answers != null) answers.push(performance.now() - began);
        post(message);
    };
}"""
MOVE = ".bl-middle [data-send*='\"move\"']:not([disabled])"
CLICK = """async (move) => {
    await seen(move);
    await new Promise((done) => setTimeout(done, 600));
    const table = inWidgets(".bl-table"), before = table.dataset.revision;
    const began = performance.now();
    inWidgets(move).click();
    const painted = await seen(`.bl-table:not([data-revision="${before}"])`);
    return painted - began;
}"""


def bare_site(folder: Path) -> Path:
    shutil.copytree(runtime.runtime(print) / "pyodide", folder)
    [pin] = [line for line in runtime.REQUIREMENTS.read_text().splitlines() if "numpy" in line]
    fetch = [sys.executable, "-m", "pip", "download", "--no-deps", *runtime.WHEELS_FOR]
    subprocess.run([*fetch, "-d", folder, pin.split()[0]], check=True, capture_output=True)
    (folder / "bare.js").write_text(BARE_WORKER % next(folder.glob("numpy*")).name)
    (folder / "index.html").write_text(BARE_PAGE)
    return folder


def visitor(browser, host, slowed: bool = False) -> Site:
    site = Site(browser, host)
    site.context.add_init_script(PROBES)
    site.page.set_viewport_size({"width": 390, "height": 844})
    if slowed:
        slow(site)
    return site


def slow(site: Site) -> None:
    tools = site.context.new_cdp_session(site.page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})


def first_text(browser, folder: Path, query: str) -> float:
    line = threading.Lock()

    def wait(size: int) -> None:
        with line:
            time.sleep(size / BYTES_A_SECOND)

    with hosting(folder, wait) as host:
        site = visitor(browser, host, slowed=True)
        site.page.goto(f"{host.url}/{query}")
        milliseconds = site.page.evaluate("readable")
        site.close()
    return milliseconds / 1000


def bare_start(browser, folder: Path) -> float:
    with hosting(folder) as host:
        site = visitor(browser, host)
        site.page.goto(f"{host.url}/")
        milliseconds = site.page.wait_for_function("window.ready").json_value()
        site.close()
    return milliseconds / 1000


def visits(browser, folder: Path, clicks: int) -> dict:
    with hosting(folder) as host:
        site = visitor(browser, host)
        site.page.goto(f"{host.url}/?game=monopoly")
        found = {"roll": site.page.evaluate("seen", MOVE) / 1000}
        site.wait_for_charts()
        site.wait_until_kept()
        found["first"] = sum(size for _, size in host.sent)
        if clicks:
            slow(site)
            worker = site.page.workers[0]
            worker.evaluate(WORKER_PROBE)
            found["clicks"] = [
                (site.page.evaluate(CLICK, MOVE), worker.evaluate("answers.pop()"))
                for _ in range(clicks)
            ]
        host.sent.clear()
        site.reload()
        site.wait_for_charts()
        site.page.wait_for_timeout(3000)
        found["second"] = list(host.sent)
        site.close()
    return found


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        site, bare = build(Path(scratch)), bare_site(Path(scratch, "bare"))
        for query in ("", "?lesson=3"):
            seconds = statistics.median(first_text(browser, site, query) for _ in range(RUNS))
            print(f"slowed phone, {query or 'front page'}: readable in {seconds:.2f} s")
        runs = [
            (bare_start(browser, bare), visits(browser, site, CLICKS * (run == 0)))
            for run in range(RUNS)
        ]
    theirs = statistics.median(seconds for seconds, _ in runs)
    ours, first = statistics.median(found["roll"] for _, found in runs), runs[0][1]
    print(
        f"Roll works in {ours:.2f} s; bare Pyodide with numpy {theirs:.2f} s: {ours / theirs:.2f} ×"
    )
    print(f"first visit: {first['first'] / 1e6:.2f} MB; second visit: {first['second']}")
    measured = statistics.median(painted for painted, _ in first["clicks"])
    slowed = statistics.median(p + (SLOWDOWN - 1) * worker for p, worker in first["clicks"])
    print(f"a click is painted in {measured:.0f} ms; {slowed:.0f} ms with the worker slowed too")


if __name__ == "__main__":
    main()
