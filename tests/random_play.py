"""Play any game with random legal moves, out of turn too, and check what must always hold."""

import random
from collections import Counter

import msgspec

from boardlab import kit, monopoly
from boardlab._base.errors import IllegalMove
from boardlab._base.text import Language
from boardlab._games import unpack_game
from boardlab.engine.bots import bot_move
from boardlab.engine.steps import Bid, Rolled
from boardlab.engine.tables.live import DICE, check_answer
from boardlab.firstflat import moves as flat
from boardlab.monopoly.legal import ANSWERS
from boardlab.monopoly.view import View
from tests.random_setups import random_game

HUNGARIAN = Language("hu")


def wild_monopoly_move(rng, view, decision, seat):
    state, other = view.state, rng.randrange(len(view.state.cash))

    def bundle(holder):
        held = view.deeds[holder]
        return monopoly.Bundle(
            tuple(rng.sample(held, min(len(held), rng.randrange(4)))),
            rng.choice([0, 0, rng.randint(0, state.cash[holder] + 1)]),
            rng.choice([0, len(state.jail_cards[holder])]),
            rng.randint(0, view.debt.amount) if view.debt and view.debt.creditor == holder else 0,
        )

    plain = [kind for kind in ANSWERS[decision.kind] if not kind.__struct_fields__]
    if plain and rng.random() < 0.5:
        return rng.choice(plain)()
    luck = rng.random()
    if luck < 0.3:
        return monopoly.Offer(other, bundle(seat), bundle(other))
    if luck < 0.4:
        return Bid(decision.amount + rng.randint(-1, view.raisable(seat)))
    if luck < 0.41:
        return monopoly.TimeUp()
    if luck < 0.5:
        return rng.choice([monopoly.GoBankrupt, monopoly.Buy, monopoly.PayFine, monopoly.UseCard])()
    if luck < 0.7 and state.claims:
        return monopoly.ClaimRent(rng.choice(state.claims).square)
    kinds = [monopoly.Build] * 4 + [monopoly.Sell, monopoly.SellGroup, monopoly.Mortgage]
    return rng.choice([*kinds, monopoly.Lift])(rng.choice([*view.deeds[seat], rng.randint(-1, 41)]))


def wild_firstflat_move(rng, view, decision, seat):
    amount = rng.randint(-1, 1 + 2 * view.state.cash[seat])
    account, item = rng.choice(["notes", "housing"]), rng.choice(list(view.board.list_prices))
    return rng.choice(
        [
            Bid(decision.amount + amount),
            flat.Deposit(account, amount),
            flat.Withdraw(account, rng.randint(-1, 1 + view.state.players[seat].count(account))),
            flat.OpenAuction(item, amount),
            flat.Buy(rng.choice([item, "train", "insurance"]), rng.randint(0, 4)),
            flat.Go(rng.randint(0, len(view.board.squares) + 1)),
            flat.Promote(rng.randint(0, 4)),
            flat.RepayLoan(),
        ]
    )


def wild_own_move(rng, view, decision, seat):
    return rng.choice([kit.Roll(), kit.Choose(rng.randint(-1, 2), rng.choice(["", "3"]))])


_WILD = {"monopoly": wild_monopoly_move, "firstflat": wild_firstflat_move, "own": wild_own_move}


def wild_answer(rng, name, view, decision):
    """A seat and a move made up with no regard for the rules."""
    seat = decision.seat if rng.random() < 0.6 else rng.randrange(len(view.state.cash))
    return seat, _WILD[name](rng, view, decision, seat)


def random_answer(rng, name, view, decision):
    """A seat and a legal move: a made-up one if the rules let it through, else a listed one."""
    if decision.kind == DICE:
        return decision.seat, Rolled(tuple(rng.randint(1, sides) for sides in decision.about[0]))
    for _ in range(rng.randrange(4)):
        seat, move = wild_answer(rng, name, view, decision)
        try:
            check_answer(view, decision, seat, move)
        except IllegalMove as refusal:
            assert HUNGARIAN.has(refusal.message.key)
        else:
            return seat, move
    if rng.random() < 0.2:
        seat = rng.randrange(len(view.state.cash))
        if options := view.options(decision, seat):
            check_answer(view, decision, seat, move := rng.choice(options))
            return seat, move
    options = view.options(decision)
    assert options, f"no legal move at {decision}"
    # The first is the plainest answer. Favouring it keeps the game moving.
    kind = (
        type(options[0]) if rng.random() < 0.5 else rng.choice([*dict.fromkeys(map(type, options))])
    )
    move = rng.choice([option for option in options if type(option) is kind])
    check_answer(view, decision, decision.seat, move)
    return decision.seat, move


def opening_of(game):
    return game.journal.opening_state()


class Ledger:
    """Follows the events of a game, to see that they account for every forint."""

    def __init__(self, game):
        self.journal, self._read = game.journal, 0
        self._cash = opening_of(game).cash

    def check(self, view):
        for event in self.journal.events[self._read :]:
            if event.cash:
                self._cash[event.player] += event.cash
                if event.other is not None:
                    self._cash[event.other] -= event.cash
        self._read = len(self.journal.events)
        assert view.state.cash == self._cash
        assert all(type(cash) is int and cash >= 0 for cash in self._cash)


def check_position(view, indexes=True):
    """Buildings, cards and deeds are in order, and what the view has indexed is up to date."""
    if isinstance(view, kit.referee.View):
        assert all(0 <= place < 45 for place in view.now[1])
        return
    view.audit()
    if indexes and isinstance(view, View):
        assert view.holdings.tables() == view.suppose().holdings.tables()


def snapshot(game):
    """All that can be seen of a game, to compare two of them."""
    state = msgspec.json.encode(game.view.state)
    return state, game.decision, list(game.journal.events), list(game.journal.wealth)


def soak_game(name, seed):
    """One whole random game with every check on. Returns counts of what happened in it.

    The moves are fed straight to the timeline, which is several times quicker than `Game.act`.
    The default bot makes some of them, so that it is seen to move legally from any position.
    """
    rng = random.Random(seed)
    # A seat that counts as a bot's is asked for its rent, and never for real dice.
    game = random_game(name, rng, real_dice=rng.random() < 0.1, bot_seats=rng.choice([0, 0, 1]))
    ledger, counts, bot = Ledger(game), Counter(games=1), game.SPEC.bots["sensible"]()
    bot_share = rng.choice([0, 0, 0.3, 0.9])
    save_at = rng.randrange(500)

    def respond(table, decision):
        view = table.referee.view
        ledger.check(view)
        check_position(view, indexes=counts["moves"] % 4 == 0)
        if counts["moves"] >= save_at and not (counts["saves"] or table.is_bot(decision.seat)):
            return None
        if decision.kind != DICE and rng.random() < bot_share:
            seat, move = decision.seat, bot_move(bot, table.referee, decision, 0)
        else:
            seat, move = random_answer(rng, name, view, decision)
        counts["moves"] += 1
        counts["out of turn"] += seat != decision.seat
        counts[f"decision {decision.kind}"] += 1
        return seat, move

    game.journal.timeline.run(respond)
    if not game.over:
        counts["saves"] += 1
        reopened = unpack_game(game.journal.pack().decode(), "save", game=type(game))
        assert not reopened.journal.notices
        assert snapshot(reopened) == snapshot(game) == snapshot(game.replay())
        game.journal.timeline.run(respond)
    ledger.check(game.view)
    check_position(game.view)
    assert game.winners or (name, game.ending) == ("own", "round_limit")
    counts["turns"] += game.turn
    counts[f"ending {game.ending}"] += 1
    counts.update(f"event {event.kind}" for event in game.journal.events)
    return counts
