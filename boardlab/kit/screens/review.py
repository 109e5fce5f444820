"""Small games in hindsight: their lengths and winners against theory, and luck against play."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache

from boardlab._base.errors import BadInput
from boardlab._base.text import Language
from boardlab.engine.referee import ROUND_LIMIT
from boardlab.kit.analysis import Analysis
from boardlab.kit.game import Game
from boardlab.kit.history import history, made_by_people
from boardlab.kit.outlook import Lengths, Outlook, lengths_of, outlook_of
from boardlab.kit.ruleset import Race
from boardlab.kit.screens.coach import loss_of
from boardlab.kit.screens.known import needs_solving
from boardlab.kit.screens.tabs import chances_after
from boardlab.plots import live
from boardlab.ui.table.looks import Counted, Review

#: A class has few games, so their lengths go into this many groups of about equal chance.
_LENGTH_GROUPS = 5


def counts(games: Sequence[Game], say: Language) -> Iterator[Counted]:
    """Yields the lengths and winners of the games that their own rule has ended."""
    ruleset = games[0].ruleset
    outlook = _outlook(ruleset, ruleset.revision)
    ended = [game for game in games if game.over and game.ending != ROUND_LIMIT]
    supposed = say(f"live.supposed.{_play_supposed(ruleset, outlook)}")
    if stopped := sum(game.ending == ROUND_LIMIT for game in games):
        supposed += " " + say("live.stopped", games=stopped)
    if (lengths := _lengths(ruleset, ruleset.revision)).chances:
        yield _lengths_counted(ended, lengths, say, supposed)
    if not (outlook.solution and outlook.solution.has_points):
        yield _winners_counted(ended, ruleset, outlook, say)


def review(game: Game, say: Language) -> Iterator[Review]:
    """Yields each seat's review. Luck is all that its chance to win moved by but for choices."""
    ruleset, outlook = game.ruleset, _outlook(game.ruleset, game.ruleset.revision)
    best, seats = outlook.solution, range(len(game.players))
    if game.view.record.is_changed or (best is None and not isinstance(ruleset, Race)):
        yield from (Review() for _ in seats)
        return
    lost, points, last = [0.0 for _ in seats], 0.0, ruleset.start
    own: list[list[float]] = [[] for _ in seats]
    for number, turn in enumerate(history(ruleset, game.journal.events), 1):
        by_people = made_by_people(game.journal, number)
        for (decision, taken), by_person in zip(turn.choices, by_people, strict=False):
            if best is None or len(decision.options) < 2:
                continue
            values = best.option_values(decision)
            loss = loss_of(best, [-value for value in values] if decision.seat else values, taken)
            lost[decision.seat] += loss
            own[decision.seat] += [loss] if by_person else []
        points += float(sum(turn.points))
        last = last if turn.after is None else turn.after
    before, after = outlook.chances(ruleset.start), chances_after(game, outlook, last)
    for seat in seats:
        luck = points + after[seat] - before[seat] + 2 * lost[seat] - sum(lost)
        in_points = best is not None and best.has_points
        size = luck if in_points else 100 * luck
        amount = "+" * (round(size, 1) > 0) + say.number(size, 1)
        text = say("live.luck_in_points" if in_points else "live.luck_in_chance", amount=amount)
        yield Review(size, text, len(own[seat]), own[seat].count(0))


def _lengths_counted(
    ended: Sequence[Game], lengths: Lengths, say: Language, supposed: str
) -> Counted:
    lasts, chances, so_far = [], [0.0], 0.0
    for turns, chance in enumerate(lengths.chances):
        so_far, chances[-1] = so_far + chance, chances[-1] + chance
        if chances[-1] >= 1 / _LENGTH_GROUPS and so_far < 1 - 0.5 / _LENGTH_GROUPS:
            lasts.append(turns)
            chances.append(0.0)
    chances[-1] = 1 - sum(chances[:-1])
    firsts = [1, *(last + 1 for last in lasts)]
    spans = zip(firsts, lasts, strict=False)
    labels = [f"{first}–{last}" if first < last else str(last) for first, last in spans]
    groups = Counter(sum(game.turn > last for last in lasts) for game in ended)
    seen = say.number(sum(game.turn for game in ended) / len(ended), 1) if ended else "–"
    verdict = say("live.mean_length", seen=seen, exact=say.number(lengths.mean, 1))
    counted = [groups[group] for group in range(len(chances))]
    labels.append(f"{firsts[-1]}+")
    return _counted("lengths", labels, counted, chances, say, f"{verdict} {supposed}")


def _winners_counted(
    ended: Sequence[Game], ruleset: Analysis, outlook: Outlook, say: Language
) -> Counted:
    chances = list(outlook.chances(ruleset.start))
    wins = [
        float(sum(seat in game.view.state.winners for game in ended))
        for seat in range(ruleset.players)
    ]
    labels = [say("live.seat", number=seat + 1) for seat in range(ruleset.players)]
    nobody = len(ended) - sum(wins)
    if ruleset.players == 2:
        # The solver counts a draw as half a win for each.
        wins = [won + nobody / 2 for won in wins]
    elif nobody or sum(chances) < 1 - 1e-9:
        labels.append(say("live.nobody"))
        wins.append(nobody)
        chances.append(max(0.0, 1 - sum(chances)))
    verdict = say("live.first_seat", chance=say.percent(chances[0]))
    return _counted("winners", labels, wins, chances, say, verdict)


def _counted(
    name: str,
    labels: list[str],
    seen: Sequence[float],
    chances: list[float],
    say: Language,
    verdict: str,
) -> Counted:
    games = round(sum(seen))
    shares = [count / max(games, 1) for count in seen]
    title = say(f"live.chart.{name}", games=games)
    figure = live.against_theory(title, labels, chances, shares, say.code)
    return Counted(name, labels, seen, [games * chance for chance in chances], figure, verdict)


def _play_supposed(ruleset: Analysis, outlook: Outlook) -> str:
    if outlook.solution is None:
        return "chance" if isinstance(ruleset, Race) else "random"
    return "best" if outlook.solution.has_choices else "chance"


@lru_cache(maxsize=8)
def _outlook(ruleset: Analysis, revision: int) -> Outlook:
    """The revision keeps the cache from answering for a rule that has changed."""
    if needs_solving(ruleset) and ruleset.quick_solution() is None:
        raise BadInput(ruleset.why_unsolved)
    return outlook_of(ruleset)


@lru_cache(maxsize=8)
def _lengths(ruleset: Analysis, revision: int) -> Lengths:
    return lengths_of(ruleset)
