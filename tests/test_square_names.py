"""A name, in either language, goes wherever a square's number does."""

import pytest

import boardlab
from boardlab import BoardlabError, coach, firstflat, monopoly
from boardlab.monopoly import Accept, Build, Bundle, Mortgage, Offer, strategy


def at(board="us", **position):
    return monopoly.Game(["Anna", "Béla"], board, position=position, seed=1)


def test_a_position_by_name_is_the_position_by_number():
    def state(walk, place, baltic):
        players = {"Anna": {"square": walk, "deeds": [place, walk]}, "Béla": {"deeds": [baltic]}}
        return at(players=players, buildings={walk: 1}, mortgaged=[baltic]).view.state

    assert state("Boardwalk", "Park Place", "Baltic Avenue") == state(39, 37, 3)


@pytest.mark.parametrize(
    ("name", "number"),
    [
        ("Free Parking", 20),
        ("Szabad parkoló", 20),
        (" dom ter", 24),
        ("IRÁNY A BÖRTÖN", 30),
        ("Szerencse (22)", 22),
        ("chance 36", 36),
        ("39", 39),
    ],
)
def test_case_accents_and_punctuation_do_not_count(name, number):
    assert monopoly.landing(turns=0, start=name).idxmax() == number


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Chance", r"Chance \(7\), Chance \(22\), Chance \(36\)"),
        ("Bordwalk", "Did you mean “Boardwalk”"),
        ("Dunakorzó", "has no square called"),
        ("", "has no square called"),
    ],
)
def test_a_name_is_never_guessed(name, message):
    with pytest.raises(BoardlabError, match=message):
        at(players={"Anna": {"square": name}})


def test_moves_take_names_and_a_save_keeps_numbers(tmp_path):
    game = at(players={"Anna": {"deeds": ["Park Place", 5]}, "Béla": {"deeds": "Boardwalk"}})
    game.act(Offer("Béla", give=Bundle(cash=500), take=Bundle(deeds=["Boardwalk"])))
    game.act(Accept())
    game.act(Build("Boardwalk"))
    game.act(Mortgage("Reading Railroad"))
    game.save(tmp_path / "game.json")
    state = boardlab.load(tmp_path / "game.json").view.state
    assert (state.owner[39], state.level[39], state.mortgaged[5]) == (0, 1, True)
    assert game.standings(names=True).loc["Anna", "mortgaged"] == ("Reading Railroad",)
    assert list(strategy.next_house(game, names=True).index) == ["Park Place"]
    assert "Boardwalk" in set(game.events(names=True).square)
    changes = {"name": {"deeds": "Baltic Avenue"}, "number": {"deeds": [3]}}
    assert coach.effects(game, changes, games=3).chance.nunique() == 1


def test_a_bot_may_name_its_square():
    class Builder(monopoly.Bot):
        def roll(self, view, decision):
            return monopoly.Roll() if view.state.level[39] else Build("Boardwalk")

    position = {"players": {"Anna": {"deeds": [37, 39]}}}
    game = monopoly.Game(["Anna", "Béla"], "us", bots={"Anna": Builder}, position=position, seed=1)
    assert game.events().iloc[0][["kind", "square"]].tolist() == ["house", 39]


@pytest.mark.parametrize(("names", "prison"), [(True, "In jail"), ("hu", "Börtönben")])
def test_each_name_that_comes_out_goes_back_in(names, prison):
    shares = monopoly.landing(names=names)
    assert shares.tolist() == monopoly.landing().tolist() and shares.idxmax() == prison
    board = at("hungary").board
    assert [board.square_names.number(name) for name in shares.index[:40]] == list(range(40))
    assert strategy.payback(names=names).loc["Dunakorzó"].equals(strategy.payback().loc[39])
    ring = firstflat.landing(names=names).index
    assert [firstflat.landing(turns=0, start=name).idxmax() for name in ring] == list(range(1, 23))


def test_first_flat_takes_names_too():
    odds = firstflat.odds
    assert odds.reach("shop", {"square": "Career", "plane": 1}) == odds.reach(
        [4, 14], {"square": 8, "plane": 1}
    )
    by_name = firstflat.landing(arrows={"Licit": "Work (10)"})
    assert by_name.equals(firstflat.landing(arrows={9: 10}))
    game = firstflat.Game(["Anna"], position={"players": {"Anna": {"square": 5}}}, real_dice=True)
    game.act(firstflat.Rolled((2,)))
    game.act(firstflat.Go("Career"))
    assert game.standings(names="hu").loc["Anna", "square"] == "Karrier"
