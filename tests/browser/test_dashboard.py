from dataclasses import replace

from playwright.sync_api import expect

from boardlab.classroom.results.class_code import ClassCode
from boardlab.classroom.results.pooling import pool
from boardlab.classroom.results.samples import simulated_class

OPEN = "from boardlab.classroom.dashboard.screen import Dashboard\nDashboard('{}')"
NASTY = "<img src=x onerror=f()>$x$"


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.locator(".bl-dash textarea").focus()
    page.keyboard.press("Control+V")


def drop(page, name, content):
    files = page.evaluate_handle(
        """([name, bytes]) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], name));
            return transfer;
        }""",
        [name, list(content)],
    )
    page.locator(".bl-dash").dispatch_event("drop", {"dataTransfer": files})


def test_the_dashboard_takes_thirty_results(lab, tmp_path):
    results = simulated_class(ClassCode(1), seats=30)
    results[0] = replace(results[0], nickname=NASTY)
    (other,) = simulated_class(ClassCode(2), seats=1)
    slip = results[27].code()[:-2]
    codes = [result.code() for result in [*results[:27], results[3], other]]
    lab.new(OPEN.format("en"), OPEN.format("hu"))
    lab.run_cell(0)
    page, rows = lab.page, lab.page.locator(".bl-dash-table tbody tr")

    paste(page, "\n".join(f"[9:41] Real Name: {code}" for code in [*codes, slip]))
    expect(rows).to_have_count(27)
    expect(page.locator(".bl-dash-report")).to_contain_text("counted once: 1 (simulated 4)")
    expect(page.locator(".bl-dash-problems")).to_contain_text("perhaps from simulated 28")
    expect(page.locator(".bl-dash-apart")).to_contain_text("Lesson 2")

    page.locator(".bl-dash textarea").fill(results[27].code().lower())
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.locator(".bl-dash textarea")).to_have_value("")
    expect(page.locator(".bl-dash-problems")).to_have_count(0)
    drop(page, "one.csv", results[28].csv("hu"))
    (tmp_path / "two.csv").write_bytes(results[29].csv())
    page.locator(".bl-dash input[type=file]").set_input_files(tmp_path / "two.csv")
    expect(rows).to_have_count(30)
    expect(page.locator(".bl-dash-total b")).to_have_text("600")

    page.get_by_role("button", name=NASTY, exact=True).click()
    expect(page.locator(".bl-dash-outcomes .legend")).to_contain_text(NASTY)
    lab.wait_for_charts(3)
    expect(page.locator(".bl-dash img")).to_have_count(0)
    bars = page.locator(".bl-dash-outcomes .bl-plot-canvas").evaluate("plot => plot.data[0].y")
    assert bars == [sum(r.counts.get(n, 0) for r in results) / 600 for n in range(3, 19)]

    with page.expect_download() as download:
        page.get_by_role("group", name="Export:").get_by_text("Excel").click()
    assert len(pool(download.value.path())) == 31

    lab.reload()
    expect(rows).to_have_count(30)

    lab.restart_kernel()
    lab.command("notebook:clear-all-cell-outputs")
    lab.run_cell(1)
    expect(rows).to_have_count(30)
    expect(page.locator(".bl-dash-report")).to_contain_text("31 korábbi eredmény")
    page.get_by_role("button", name="Kivetítő").click()
    expect(page.locator(".bl-dash-table")).to_be_hidden()
    page.get_by_role("button", name="Tippek és eredmények").click()
    ticks = page.locator(".bl-dash-predictions .ytick text").first
    expect(ticks).to_have_css("font-size", "20px")
