from dataclasses import replace

from playwright.sync_api import expect

from boardlab import pool
from boardlab.lesson.results.class_code import ClassCode
from boardlab.lesson.results.samples import simulated_class
from tests.browser.legible import LAPTOP, PHONE, assert_legible

NASTY = "<img src=x onerror=f()>$x$"
TALLIES = (
    "Lesson 2\ngroup,name,hunch,double,no double\n9.b,Anna,5,3,17\n9.b,Béla,4,5,155\nAll,,,8,172"
)


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.locator(".entry textarea").focus()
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
    page.locator(".tiles").dispatch_event("drop", {"dataTransfer": files})


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def assert_legible_at_both_sizes(tab, charts):
    for size in (PHONE, LAPTOP):
        tab.page.set_viewport_size(size)
        tab.wait_for_charts(charts)
        assert_legible(tab.page)


def test_the_dashboard_takes_thirty_results(lab, tmp_path):
    results = simulated_class(ClassCode(1), seats=30)
    results[0] = replace(results[0], nickname=NASTY)
    (other,) = simulated_class(ClassCode(2), seats=1)
    slip = results[26].code()[:-2]
    codes = [result.code() for result in [*results[:26], results[3], other]]
    lab.start("en/teacher/dashboard.ipynb")
    page, rows = lab.page, lab.page.locator(".roster tbody tr")

    paste(page, "\n".join(f"[9:41] Real Name: {code}" for code in [*codes, slip]))
    expect(rows).to_have_count(26)
    expect(page.get_by_text("counted once: 1 (simulated 4)")).to_be_visible()
    expect(page.locator(".problems")).to_contain_text("perhaps from simulated 27")
    expect(page.locator(".apart")).to_contain_text("2. ")
    assert_legible_at_both_sizes(lab, 3)

    page.locator(".entry textarea").fill(results[26].code().lower())
    press(page, "Add")
    expect(page.locator(".entry textarea")).to_have_value("")
    expect(page.locator(".problems")).to_have_count(0)
    drop(page, "one.csv", results[27].csv("hu"))
    for result in results[28:]:
        (tmp_path / f"{result.seat}.csv").write_bytes(result.csv())
    with page.expect_file_chooser() as chooser:
        press(page, "Choose files…")
    chooser.value.set_files(sorted(tmp_path.glob("*.csv")))
    expect(rows).to_have_count(30)
    expect(page.locator(".tile.total b")).to_have_text("600")

    press(page, NASTY)
    expect(page.locator(".outcomes .legend")).to_contain_text(NASTY)
    expect(page.locator(".dashboard img")).to_have_count(0)
    bars = page.locator(".outcomes .bl-plot-canvas").evaluate("plot => plot.data[0].y")
    assert bars == [sum(r.counts.get(n, 0) for r in results) / 600 for n in range(3, 19)]
    press(page, "Export and delete")
    with page.expect_download() as download:
        press(page, "Export to Excel")
    assert len(pool(download.value.path())) == 31

    press(page, "Your classes")
    page.get_by_label("Name of the class").fill("9.b")
    page.keyboard.press("Enter")
    expect(page.get_by_text("No results for this lesson yet.")).to_be_visible()
    press(page, "Your classes")
    press(page, "My class")
    expect(rows).to_have_count(30)


def test_a_table_is_corrected_and_projected_on_the_server(app):
    page, rows = app.page, app.page.locator(".roster tbody tr")
    page.emulate_media(color_scheme="dark")
    page.goto(app.server.link.replace("teacher#", "teacher?lang=hu#"))
    page.get_by_label("Az osztály neve").fill("9.b")
    page.keyboard.press("Enter")
    paste(page, TALLIES)
    expect(page.locator(".doubts")).to_contain_text("20 helyett 160")
    assert_legible_at_both_sizes(app, 3)
    press(page, "Ezek becenevek")
    expect(rows).to_contain_text("Anna")
    press(page, "Számítson")
    expect(rows).to_have_count(2)
    page.locator(".reading summary").click()
    page.get_by_label("hunch").select_option(label="tipp")
    page.get_by_label("Béla (4. sor)").uncheck()
    expect(rows).to_have_count(1)
    expect(page.locator(".tile.median b")).to_have_text("5")
    assert (app.server.home / "boardlab.sqlite").is_file()

    press(page, "Elmélet elrejtése")
    expect(page.locator(".tile.theory b")).to_have_text("?")
    page.reload()
    expect(page.locator(".tile.theory b")).to_have_text("?")
    press(page, "Teljes képernyő")
    expect(rows).to_have_count(0)
    press(page, "Tippek és eredmények")
    size = page.locator(".tiles").evaluate("tiles => parseFloat(getComputedStyle(tiles).fontSize)")
    tick = page.locator(".predictions .ytick text").first
    expect(tick).to_have_css("font-size", f"{round(size)}px")
    assert size > 18
    assert_legible(page)
    dashboard = page.locator(".dashboard")
    assert dashboard.evaluate("e => e.matches(':fullscreen') && e.scrollHeight <= e.clientHeight")
    press(page, "Kilépés")
    expect(rows).to_have_count(1)
