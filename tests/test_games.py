"""A game registers itself once, and need say little."""

import threading

import pytest

import boardlab
from boardlab import coach, firstflat
from boardlab._games import GAMES, game_type
from boardlab.engine import game, referee
from boardlab.engine.chance import dice
from boardlab.engine.spec import GameSpec
from boardlab.engine.steps import Decision, Pass, Roll, Rolled


class RaceToTwenty(referee.Referee):
    def take_turn(self, seat):
        if self.table.ask(Decision("roll", seat)) == Roll():
            self.state.cash[seat] += self.table.roll(dice(6), seat, "move").total
        if self.state.cash[seat] >= 20:
            self.finish("home", [seat] if self.state.cash[seat] == 20 else [])

    def options(self, decision, seat=None):
        return [Roll(), Pass()]


class Race(game.Game):
    SPEC = GameSpec(name="race", referee=RaceToTwenty, moves=Roll | Pass | Rolled)


@pytest.mark.parametrize("name", GAMES)
def test_all_that_a_shipped_game_registers_is_there(name):
    spec = game_type(name).SPEC
    assert spec.name == name
    assert all(spec.part(load.__name__) is not None for load in spec.parts)
    assert {*spec.levels, *spec.tempers} <= spec.bots.keys()
    assert [make().name for make in spec.bots.values()] == list(spec.bots)


def test_a_game_that_says_the_least_is_played_saved_simulated_and_coached(tmp_path):
    race = Race(["Anna"], seed=1)
    race.act(Roll())
    assert "Anna" in coach.advise(race).title
    assert coach.winning_chances(race, 50, seed=1).loc["Anna", "chance"] < 1
    race.fast_forward(100)
    race.save(tmp_path / "race.json")
    again = boardlab.load(tmp_path / "race.json", game=Race)
    assert again.over and again.standings().equals(race.standings())
    games = boardlab.simulate(Race, games=40, players=2)
    assert set(games["ending"]) == {"home"} and games["winner"].isna().any()


def test_what_a_game_does_not_have_is_refused_by_name(tmp_path):
    Race(["Anna"]).save(path := tmp_path / "race.json")
    for call, cause in [
        (lambda: Race(["Anna"], "hungary"), "no board"),
        (lambda: Race(["Anna"], rules=firstflat.Rules()), "no options"),
        (lambda: Race(["Anna"], position={}), "position"),
        (lambda: coach.luck(Race(["Anna"])), "no account of luck in race"),
        (lambda: boardlab.load(path), "game="),
        (lambda: boardlab.load(path, game="monopoly"), "of race, not of monopoly"),
    ]:
        with pytest.raises(boardlab.BoardlabError, match=cause):
            call()


def test_a_click_waits_while_another_thread_plays():
    thinking, may_answer = threading.Event(), threading.Event()

    class Slow(game_type(Race).SPEC.bots["random"]):
        def decide(self, view, decision):
            thinking.set()
            may_answer.wait(10)
            return Pass()

    race = Race(["Anna", "Béla"], bots={"Béla": Slow()}, seed=1)
    cell = threading.Thread(target=race.act, args=[Pass()])
    cell.start()
    thinking.wait(10)
    threading.Timer(0.05, may_answer.set).start()
    race.act(Pass())
    cell.join()
    assert (race.turn, race.journal.revision) == (5, 2)
