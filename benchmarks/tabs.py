"""The longest that a chart tab holds the server's loop, under usual and extreme rules.

    python benchmarks/tabs.py

Each tab is opened with no model built yet, and then followed for some turns. Jobs run elsewhere on
a server, so they are not counted. The target is 0.1 s of CPU time.
"""

import gc
import sys
import time
from functools import _lru_cache_wrapper

from boardlab import firstflat, monopoly
from boardlab.ui.table.looks import looks_of
from boardlab.ui.table.screen import TableScreen

sys.path.insert(0, ".")
from tests.screens import Visit

TARGET = 0.1
TICKETS = {"players": {"Anna": {"train": 6, "plane": 6}}}
CASES = [
    (monopoly, {}, {}),
    (monopoly, {"dice": (100, 100), "doubles_limit": 1}, {}),
    (monopoly, {"dice": (100, 100), "doubles_limit": 10}, {}),
    (monopoly, {"dice": (6,) * 6, "jail_turns": 20}, {}),
    (monopoly, {"dice": (2, 2), "doubles_limit": None}, {}),
    (monopoly, {"dice": (2, 2), "doubles_limit": 10}, {}),
    (firstflat, {}, {}),
    (firstflat, {}, TICKETS),
    (firstflat, {"dice": (100, 100), "luck_dice": (100, 100), "plane_dice": (100, 100)}, {}),
    (firstflat, {"luck_dice": (6,) * 6, "lottery": firstflat.Lottery(100, cap=50, factor=1)}, {}),
]


def forget_models() -> None:
    for cached in gc.get_objects():
        module = cached.__module__ if isinstance(cached, _lru_cache_wrapper) else ""
        if any(part in module for part in (".odds", ".screens.t", ".sandbox")):
            cached.cache_clear()


def longest_hold(module, rules, position, tab) -> float:
    game = module.Game(["Anna", "Béla"], rules=module.Rules(**rules), seed=1, position=position)
    visit = Visit(lambda host: TableScreen(host, game))
    visit.send({"type": "tab", "name": "wealth"})
    forget_models()
    longest = in_jobs = 0.0

    def offload(job, then, failed=None):
        nonlocal in_jobs
        start, result = time.process_time(), job()
        in_jobs += time.process_time() - start
        then(result)

    def timed(act, *arguments):
        nonlocal longest, in_jobs
        start, in_jobs = time.process_time(), 0.0
        act(*arguments)
        longest = max(longest, time.process_time() - start - in_jobs)

    visit.page.offload = offload
    timed(visit.send, {"type": "tab", "name": tab})
    for _ in range(2):
        for _ in range(3):
            for _, message in visit.props("timer"):
                timed(visit.send, message)
        timed(game.fast_forward, 1)
    return longest


def main() -> int:
    gc.disable()  # The server freezes what it has loaded, so a collection there is short.
    worst = 0.0
    for module, rules, position in CASES:
        tabs = [tab for tab in looks_of(module.Game.SPEC).tabs() if tab != "coach"]
        held = {tab: longest_hold(module, rules, position, tab) for tab in tabs}
        tab = max(held, key=held.__getitem__)
        print(f"{held[tab]:.3f} s  {module.Game.SPEC.name} {tab} {rules} {position or ''}")
        worst = max(worst, held[tab])
    return int(worst > TARGET)


if __name__ == "__main__":
    sys.exit(main())
