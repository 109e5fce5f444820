from fractions import Fraction as F

import pytest

from boardlab import BoardlabError
from boardlab.markov import Chain
from boardlab.ui.explorers.chain_draft import EXAMPLES
from boardlab.widgets import ChainExplorer
from tests.markov.chains import lazy_ring
from tests.screens import Visit, words


def opened(*arguments, **keywords):
    explorer = ChainExplorer(*arguments, **keywords)
    return explorer, Visit(explorer)


def problem(page):
    return words(*page.elements("bl-chain-problem"))


@pytest.mark.parametrize("lang", ["en", "hu"])
def test_every_example_is_a_chain_that_can_be_walked(lang):
    explorer, page = opened(lang=lang, seed=1)
    for name in EXAMPLES:
        assert not page.fill("example", name)
        page.click("+100")
        assert not problem(page) and page.props("chart")
        assert explorer.counts.sum() == 100


def test_the_token_goes_on_from_where_it_stands_and_a_change_starts_afresh():
    explorer, page = opened("seesaw")
    for _ in range(5):
        page.click("1 step")
    assert "left → right → left → right → left → right" in page.text()
    assert explorer.counts.to_dict() == {"left": 2, "right": 3}
    assert "period is 2" in page.text()
    page.fill("start", "1")
    assert page.elements("bl-chain-token")[0][1]["data-state"] == 1
    assert explorer.counts.sum() == 0


def test_the_long_run_is_given_in_numbers():
    _, page = opened(Chain([["9/10", "1/10"], ["1/2", "1/2"]], ["dry", "wet"]))
    assert "dry 83.33% – wet 16.67% –" in page.text()


def test_two_views_of_a_playing_token_take_each_step_once():
    explorer, page = opened()
    page.click("Play")
    _, step = page.props("timer")[0]
    page.send(step)
    page.send(step)
    page.click("Pause")
    assert explorer.counts.sum() == 2 and not page.props("timer")


def test_a_wrong_row_is_named_kept_and_can_be_scaled():
    explorer, page = opened(lang="hu")
    page.fill("cell (0, 0)", "0,8")
    assert problem(page).startswith("'napos' sorában az összeg 1,2, pedig 1-nek kell lennie.")
    assert list(map(words, page.elements("bl-chain-sum")))[:2] == ["1,2 ≠ 1", "1 ✓"]
    page.send({"type": "walk", "steps": 1})
    assert explorer.counts.sum() == 0
    page.click("Sorösszeg legyen 1")
    assert list(explorer.chain.matrix(True).loc["napos"]) == [F(2, 3), F(1, 4), F(1, 12)]


@pytest.mark.parametrize("text", ["x", "1/", "-1", "1e999", "9" * 999, "1/0", "<b>", "1e-999"])
def test_half_typed_cells_are_explained_and_never_raise(text):
    _, page = opened()
    assert not page.fill("cell (1, 1)", text)
    assert "'cloudy'" in problem(page)
    page.click("Scale rows to 1")


@pytest.mark.parametrize("row", [("0.333",) * 3, ("60", "30", "10")])
def test_a_row_that_a_file_could_get_away_with_is_still_wrong_here(row):
    _, page = opened()
    for at in range(9):
        page.fill(f"cell {divmod(at, 3)}", row[at % 3])
    assert problem(page).endswith("not to 1.")


@pytest.mark.parametrize(("text", "message"), [(" ", "needs a name"), ("rainy", "Two states")])
def test_names_must_tell_states_apart(text, message):
    _, page = opened()
    page.fill("rename 0", text)
    assert message in problem(page)


def test_states_are_added_up_to_eight_and_removed_down_to_one():
    explorer, page = opened("ruin")
    assert "3.00" in page.text("figures")
    for _ in range(5):
        assert not page.send({"type": "reshape", "how": "add"})
    assert explorer.chain.states[4:] == ["4 Ft", "A", "B", "C"]
    for _ in range(9):
        assert not page.send({"type": "reshape", "how": "remove"})
    assert explorer.chain.states == ["0 Ft"]


def test_a_users_chain_comes_in_without_rounding():
    chain = Chain([["1/3", "2/3"], [0.123456789, 0.876543211]], ["a", "b"])
    assert ChainExplorer(chain, "hu").chain.matrix(True).equals(chain.matrix(True))
    with pytest.raises(BoardlabError, match="at most 8 states"):
        ChainExplorer(lazy_ring(9))
