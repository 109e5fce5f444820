"""How any `Ruleset` looks at the table."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from boardlab._base.text import Language
from boardlab.kit.game import Game
from boardlab.kit.screens import controls, known, picture
from boardlab.ui.table.looks import Counted, Looks, Review, Tab


def _tabs() -> Mapping[str, type[Tab]]:
    from boardlab.kit.screens import coach, tabs

    return {"chances": tabs.ChancesTab, "length": tabs.LengthTab, "coach": coach.CoachTab}


def _counts(games: Sequence[Game], say: Language) -> Iterable[Counted]:
    from boardlab.kit.screens.review import counts

    return counts(games, say)


def _review(game: Game, say: Language) -> Iterable[Review]:
    from boardlab.kit.screens.review import review

    return review(game, say)


def _groundwork() -> Tab:
    from boardlab.kit.screens.tabs import ExactTab

    return ExactTab()


LOOKS = Looks(
    is_busy=known.is_busy,
    bots_wait=known.bots_wait,
    groundwork=_groundwork,
    badges=controls.badges,
    styles=(Path(__file__).with_name("kit.css"),),
    picture=picture.picture,
    score=controls.score,
    middle=controls.middle,
    describe=controls.describe,
    why_ended=controls.why_ended,
    tabs=_tabs,
    counts=_counts,
    review=_review,
)
