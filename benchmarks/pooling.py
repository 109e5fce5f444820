"""CPU time and peak memory of pooling, at a class's size and at ten and a hundred times that."""

import statistics
import time
import tracemalloc
from collections.abc import Callable
from functools import partial

from boardlab import BoardlabError
from boardlab._base.places import home
from boardlab._base.sheets import csv_bytes, xlsx_bytes
from boardlab._base.store import FileStore
from boardlab.classroom.dashboard.charts import ClassCharts
from boardlab.classroom.dashboard.showing import Showing
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.intake import MAX_FILE_BYTES, Intake
from boardlab.lesson.results.pooling import grouped
from boardlab.lesson.results.result import result_rows
from boardlab.lesson.results.samples import simulated_class
from boardlab.ui.page import Page
from boardlab.ui.screen import Viewer


def take(content: bytes) -> None:
    intake = Intake()
    try:
        intake.add_file(content, "file")
    except BoardlabError:
        return
    grouped(intake.results)


def seconds(job: Callable[[], None]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def megabytes(job: Callable[[], None]) -> float:
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def redrawing(lesson: int) -> float:
    """Tiles, counts and three charts, after one more seat's result has changed."""
    played = ClassCode(lesson)
    live, later = simulated_class(played, 30), simulated_class(played, 30, seed=2)
    showing = Showing(played, lambda played: grouped(live)[played])
    page = Page(
        lambda host: ClassCharts(host, showing), Viewer(), FileStore(home()), lambda *sent: None
    )
    times = []
    for seat, result in enumerate(later):
        live[seat] = result
        times.append(seconds(page.redraw))
    return statistics.median(times)


def main() -> None:
    for seats in (30, 300, 3000):
        results = simulated_class(ClassCode(1), seats)
        files = {
            "chat": "\n".join(f"[9:41] Somebody: {result.code()}" for result in results).encode(),
            "csv": csv_bytes(result_rows(results)),
            "xlsx": xlsx_bytes({"results": result_rows(results)}),
        }
        for name, content in files.items():
            job = partial(take, content)
            best = min(seconds(job) for _ in range(3))
            print(f"{seats:5} results, {name:4} {1000 * best:7.0f} ms {megabytes(job):6.1f} MB")
    for lesson in (2, 1, 8):
        print(f"lesson {lesson}, 30 live seats drawn anew: {1000 * redrawing(lesson):.1f} ms")
    print("Files of the largest size that hold no results:")
    pieces = (
        "hello all\n",
        "BR1-",
        "BR1 a ",
        "xBR1-AAAAA ",
        "BR1-AAAAA-",
        "AAAAA-",
        "a,",
        '"',
        "name,1\n",
        " ",
        "> ",
        "\\",
        "a;b\n",
        "nickname,double\n",
        "Lesson 2\n",
    )
    for piece in pieces:
        content = (piece * (MAX_FILE_BYTES // len(piece))).encode()
        print(f"{piece!r:15} {seconds(partial(take, content)):5.1f} s", flush=True)


if __name__ == "__main__":
    main()
