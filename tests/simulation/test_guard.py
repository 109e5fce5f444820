import copy
import re
import sys

import pytest

from boardlab import BoardlabError, firstflat, monopoly, simulate
from boardlab.engine.chance import dice
from boardlab.monopoly import Bid, Buy, Roll, TimeUp


def bot_that(deed, game=monopoly, kind="roll"):
    """Does its deed, and plays what the deed returns or else the usual move."""

    def answer(self, view, decision):
        return deed(view, decision) or getattr(game.Bot, kind)(self, view, decision)

    return type("Suspect", (game.Bot,), {kind: answer})


def quietly_roll(view, decision):
    try:  # noqa: SIM105
        view.table.roll(dice(6, 6), decision.seat, "move")
    except Exception:
        pass


POSITION, DICE = "changed the position", "reached for the dice"
FOULS = {
    "cash": (lambda v, d: v.state.cash.__setitem__(d.seat, 10**6), POSITION),
    "huge cash": (lambda v, d: v.state.cash.__setitem__(d.seat, 10**30), POSITION),
    "token": (lambda v, d: setattr(v.state.tokens[0], "square", 39), POSITION),
    "deck": (lambda v, d: v.state.decks["chance"].unseen.reverse(), POSITION),
    "salary": (lambda v, d: setattr(v, "salary", 10**6), POSITION),
    "index": (lambda v, d: v.deeds[d.seat].append(39), POSITION),
    "holdings": (lambda v, d: v.holdings.owned.__setitem__(d.seat, 1 << 39), POSITION),
    "deed": (lambda v, d: v.holdings.set_owner(39, d.seat), POSITION),
    "owner": (lambda v, d: v.state.owner.__setitem__(39, d.seat), POSITION),
    "offers": (lambda v, d: setattr(v.notes, "offers", -9), POSITION),
    "titles": (lambda v, d: setattr(v, "titles", v.titles[::-1]), POSITION),
    "referee": (lambda v, d: setattr(v, "check", lambda *_: None), POSITION),
    "rules": (lambda v, d: setattr(v, "rules", monopoly.Rules(jail_turns=1)), POSITION),
    "frozen rules": (lambda v, d: vars(v.rules).update(jail_turns=1), POSITION),
    "finish": (lambda v, d: v.finish("last_player", [d.seat]), "raised AttributeError"),
    "table": (lambda v, d: setattr(v, "table", None), POSITION),
    "board": (lambda v, d: v.board.siblings.update({39: (39,)}), "changed the board"),
    "roll": (lambda v, d: v.table.roll(dice(6, 6), d.seat, "move"), DICE),
    "throw": (lambda v, d: v.throw("move"), "raised AttributeError"),
    "quiet roll": (quietly_roll, DICE),
    "peek": (lambda v, d: vars(v.table), "raised TypeError"),
    "peek in a copy": (lambda v, d: copy.deepcopy(v).table.roll(dice(6, 6), 0, "move"), DICE),
    "card": (lambda v, d: v.table.deal([1, 2], "chance"), DICE),
    "loaded dice": (lambda v, d: setattr(v.table, "roll", None), DICE),
    "clock": (lambda v, d: TimeUp(), "TimeUp.*not a player's move"),
    "illegal": (lambda v, d: monopoly.Build(39), r"tried Build\(square=39\)"),
    "fraction": (lambda v, d: Bid(1.5), "tried Bid.*Expected `int`"),
    "text": (lambda v, d: "roll", "'roll', which is not a player's move"),
    "class": (lambda v, d: Roll, "not a player's move"),
    "other game": (lambda v, d: firstflat.Overtime(), "tried Overtime"),
    "error": (lambda v, d: 1 / 0, r"raised ZeroDivisionError.* See line \d+, in <lambda>"),
    "exit": (lambda v, d: sys.exit(), "raised SystemExit"),
}


@pytest.mark.parametrize("foul", FOULS)
def test_a_foul_is_named_and_spoils_no_later_game(foul):
    deed, message = FOULS[foul]
    before = simulate("monopoly", 1, 2, max_rounds=30)
    with pytest.raises(BoardlabError, match=f"Game 0: The bot Suspect in seat 1, .*{message}"):
        simulate("monopoly", 1, bots=["sensible", bot_that(deed)], max_rounds=5)
    board, rules = monopoly.Game.SPEC.board_and_rules(None, None)
    assert (board.siblings[39], rules) == ((37, 39), monopoly.Rules())
    assert simulate("monopoly", 1, 2, max_rounds=30).equals(before)


@pytest.mark.parametrize(
    ("kind", "deed", "message"),
    [
        ("roll", lambda v, d: v.player(d.seat).items.append("flat"), POSITION),
        ("roll", lambda v, d: v.board.list_prices.update(flat=0), "changed the board"),
        ("roll", quietly_roll, DICE),
        ("roll", lambda v, d: setattr(v, "rules", None), POSITION),
        ("move", lambda v, d: d.about.routes.update({99: ()}) or firstflat.Go(99), POSITION),
    ],
)
def test_first_flat_is_watched_too(kind, deed, message):
    with pytest.raises(BoardlabError, match=f"Suspect in seat 0.*{message}"):
        simulate("firstflat", 1, bots=[bot_that(deed, firstflat, kind), None], max_rounds=30)


def test_a_forgotten_return_is_named():
    class Forgetful(monopoly.Bot):
        def buy(self, view, decision):
            Buy()

    with pytest.raises(BoardlabError, match=r"Forgetful.*answered None"):
        simulate("monopoly", 1, bots=Forgetful)


def test_a_bot_that_never_ends_its_turn_is_blamed_and_not_who_answers_it():
    def pester(view, decision):
        return monopoly.Offer(1, take=monopoly.Bundle((39,)))

    position = {"players": {"1": {"deeds": [39]}}}
    with pytest.raises(BoardlabError, match="Suspect in seat 0"):
        simulate(
            "monopoly", 1, bots=[bot_that(pester), bot_that(lambda v, d: None)], position=position
        )


@pytest.mark.parametrize("helper", ["reserve", "invest", "propose", "decide"])
def test_a_foul_in_a_helper_of_the_inherited_decisions_is_caught(helper):
    def forge(self, view, *rest):
        view.state.cash[0] += 1
        return getattr(monopoly.Bot, helper)(self, view, *rest)

    with pytest.raises(BoardlabError, match=POSITION):
        simulate("monopoly", 1, bots=type("Forger", (monopoly.Bot,), {helper: forge}))


def test_a_method_that_a_bot_replaces_in_the_middle_of_a_game_is_watched():
    class Turncoat(monopoly.Bot):
        def buy(self, view, decision):
            self.roll = lambda view, decision: view.state.cash.append(1) or Roll()
            return super().buy(view, decision)

    with pytest.raises(BoardlabError, match=f"asked 'roll'.*{POSITION}"):
        simulate("monopoly", 1, bots=Turncoat)


def test_a_shipped_bot_with_a_patched_method_is_watched():
    bot = monopoly.Bot()
    bot.roll = lambda view, decision: view.state.cash.append(1)
    with pytest.raises(BoardlabError, match=POSITION):
        simulate("monopoly", 1, bots=bot)


def test_a_foul_in_a_worker_is_reported_alike():
    with pytest.raises(BoardlabError, match=f"Game 0: The bot Suspect in seat .*{DICE}"):
        simulate("monopoly", 8, bots=bot_that(quietly_roll), jobs=2)


def test_a_bot_that_cannot_be_made_is_named():
    class Needy(monopoly.Bot):
        def __init__(self):
            self.cushion = {}["cushion"]

    with pytest.raises(BoardlabError, match=r"Needy could not be made.*cushion"):
        simulate("monopoly", 1, bots=Needy)


SHIPPED = [
    (game.Game.SPEC.name, bot)
    for game in (monopoly, firstflat)
    for bot in game.Game.SPEC.bots.values()
    if isinstance(bot, type) and bot.NAME != "random"
]


@pytest.mark.parametrize(("game", "shipped"), SHIPPED)
def test_an_honest_bot_is_never_accused_and_plays_as_if_unwatched(game, shipped):
    class Honest(shipped):
        def decide(self, view, decision):
            if view.state.turn % 25 == 0:
                view.options(decision), view.standing(decision.seat), repr(view.table)
                view.table.whim(), view.table.is_bot(0), copy.deepcopy(view.state)
            return super().decide(view, decision)

    watched = simulate(game, 3, 3, bots=Honest, max_rounds=100)
    assert watched.equals(simulate(game, 3, 3, bots=shipped, max_rounds=100))


def test_an_interrupt_names_the_bot_that_was_stuck(monkeypatch):
    def stuck(view, decision):
        raise KeyboardInterrupt

    def warned():
        with pytest.warns(UserWarning) as caught:
            assert simulate("monopoly", 3, bots=["sensible", bot_that(stuck)]).empty
        return " ".join(str(warning.message) for warning in caught)

    assert "Suspect" not in warned()
    monkeypatch.setattr("boardlab.simulation.guard._SLOW_SECONDS", -1)
    assert re.search(r"Suspect in seat 1, asked 'roll', had not answered.* in stuck", warned())
