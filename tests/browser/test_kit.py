from playwright.sync_api import expect

from tests.browser.game_table import Table, in_view
from tests.browser.legible import LAPTOP, PHONE, assert_legible

OWN_GAME = """
import boardlab
from boardlab.kit import End, Ruleset, Track, die

def step(state, roll, choose):
    seat, squares = state
    square = squares[seat] + roll(die(choose(seat, [2, 6])))
    square = {4: 9, 8: 2}.get(square, square if square <= 12 else 0)
    after = 1 - seat, (square, squares[1]) if seat == 0 else (squares[0], square)
    return End(winner=seat, state=after) if square == 12 else after

def draw(state):
    return Track(12, tokens=state[1], jumps={4: 9, 8: 2}, columns=4)

ours = Ruleset(step, (0, (0, 0)), players=2, draw=draw, about="Choose a die, and land on 12.")
boardlab.play(ours.Game(["Anna", "Robi"], bots={"Robi": "best"}, seed=1))
"""


def test_a_users_own_game_is_played_beside_its_exact_chances_and_its_coach(lab):
    lab.page.set_viewport_size(LAPTOP)
    lab.page.emulate_media(reduced_motion="reduce")
    lab.run(OWN_GAME, "from boardlab.widgets import SmallGames\nSmallGames('hu')")
    table = Table(lab)
    lab.wait_for_charts()
    table.root.scroll_into_view_if_needed()
    assert all(in_view(table.root.locator(part)) for part in (".bl-kit-board", ".bl-options"))
    first = lab.execute("print(f'{ours.solve().value:.1%}')")
    expect(table.root.locator(".bl-tab-text")).to_contain_text(f"Anna{first}")

    table.move("2")
    expect(table.log).to_contain_text("Robi rolls")
    table.root.get_by_role("tab", name="Coach").click()
    expect(table.root.locator(".bl-kit-coach")).to_contain_text("Anna: the best choice in")
    lab.output(1).get_by_role("button", name="Kígyók és létrák").click()
    expect(lab.output(1).locator(".bl-tab-text")).to_contain_text("Botond")
    assert_legible(lab.page)

    table.button("1,000").click()
    expect(table.middle).to_contain_text("wins!")
    table.root.get_by_role("tab", name="Length").click()
    expect(table.root.locator(".bl-tab-text")).to_contain_text("further games")
    lab.theme("dark")
    lab.page.set_viewport_size(PHONE)
    assert_legible(lab.page)
    for output in (lab.output(0), lab.output(1)):
        picture = output.locator(".bl-picture").bounding_box()
        board = output.locator(".bl-kit-board").bounding_box()
        # Both boards are over half as high as they are wide.
        assert picture["height"] >= board["height"] > picture["width"] / 2
