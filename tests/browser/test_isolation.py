"""No widget's styles reach another widget or the page, and the page's reach no widget."""

from playwright.sync_api import expect

OUR_RULES_IN_THE_PAGE = """() => [...document.styleSheets].flatMap(sheet => [...sheet.cssRules])
    .map(rule => rule.cssText).filter(text => /\\.bl\\b/.test(text))"""


def test_styles_stay_on_their_own_side_of_a_widget(lab):
    lab.run(
        "import boardlab.classroom; boardlab.play('monopoly')",
        "boardlab.classroom.lesson(1).start()",
    )
    lab.wait_for_charts()
    expect(lab.output(1).get_by_role("textbox").first).to_be_visible()
    assert lab.page.evaluate(OUR_RULES_IN_THE_PAGE) == []

    lab.page.add_style_tag(content=".bl-middle, .bl-middle button { display: none !important }")
    expect(lab.output(0).locator(".bl-middle button").first).to_be_visible()
