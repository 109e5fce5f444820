from fractions import Fraction as F

import pytest

from boardlab import BoardlabError
from boardlab.markov import Chain
from boardlab.ui.explorers.chain_explorer_draft import EXAMPLES
from boardlab.widgets import ChainExplorer
from tests.markov.chains import lazy_ring


def send(explorer, kind, **message):
    explorer._handle_custom_msg({"type": kind, **message}, [])
    assert explorer.error == ""


@pytest.mark.parametrize("lang", ["en", "hu"])
def test_every_example_is_a_chain_that_can_be_walked(lang):
    explorer = ChainExplorer(lang=lang, seed=1)
    for name in EXAMPLES:
        send(explorer, "example", name=name)
        send(explorer, "walk", steps=100)
        assert explorer._table["problem"] == ""
        assert explorer._texts[f"examples.{name}"] and explorer._drawing["facts"]
        assert explorer.counts.sum() == 100


def test_the_token_goes_on_from_where_it_stands_and_a_change_starts_afresh():
    explorer = ChainExplorer("seesaw")
    for steps in (1, 2, 2):
        send(explorer, "walk", steps=steps)
    assert explorer._walked["trail"] == [0, 1, 0, 1, 0, 1]
    assert explorer.counts.to_dict() == {"left": 2, "right": 3}
    assert "period is 2" in explorer._drawing["facts"][-1]
    send(explorer, "start", state=1)
    assert (explorer._walked["trail"], explorer.counts.sum()) == ([1], 0)


def test_a_wrong_row_is_named_kept_and_can_be_scaled():
    explorer = ChainExplorer(lang="hu")
    send(explorer, "cell", row=0, column=0, text="0,8")
    assert explorer._table["problem"] == "'napos' sorában az összeg 1,2, pedig 1-nek kell lennie."
    assert explorer._table["sums"][:2] == [("1,2", False), ("1", True)]
    send(explorer, "walk", steps=1)
    assert explorer.counts.sum() == 0
    send(explorer, "scale")
    assert list(explorer.chain.matrix(True).loc["napos"]) == [F(2, 3), F(1, 4), F(1, 12)]


@pytest.mark.parametrize("text", ["x", "1/", "-1", "1e999", "9" * 999, "1/0", "<b>", "1e-999"])
def test_half_typed_cells_are_explained_and_never_raise(text):
    explorer = ChainExplorer()
    send(explorer, "cell", row=1, column=1, text=text)
    assert "'cloudy'" in explorer._table["problem"]
    send(explorer, "scale")


@pytest.mark.parametrize(("text", "message"), [(" ", "needs a name"), ("rainy", "Two states")])
def test_names_must_tell_states_apart(text, message):
    explorer = ChainExplorer()
    send(explorer, "name", row=0, text=text)
    send(explorer, "restart")
    assert message in explorer._table["problem"]


def test_states_are_added_up_to_eight_and_removed_down_to_one():
    explorer = ChainExplorer("ruin")
    assert "3.00" in explorer._drawing["facts"][1]
    for _ in range(5):
        send(explorer, "add")
    assert explorer.chain.states[4:] == ["4 Ft", "A", "B", "C"]
    for _ in range(9):
        send(explorer, "remove")
    assert explorer.chain.states == ["0 Ft"]


def test_a_users_chain_comes_in_without_rounding():
    chain = Chain([["1/3", "2/3"], [0.123456789, 0.876543211]], ["a", "b"])
    assert ChainExplorer(chain, "hu").chain.matrix(True).equals(chain.matrix(True))
    with pytest.raises(BoardlabError, match="at most 8 states"):
        ChainExplorer(lazy_ring(9))
