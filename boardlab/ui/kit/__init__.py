"""How any `Ruleset` looks at the table."""

from collections.abc import Mapping
from pathlib import Path

from boardlab.ui.kit import controls, picture
from boardlab.ui.table.looks import Looks, Tab


def _tabs() -> Mapping[str, type[Tab]]:
    from boardlab.ui.kit import tabs

    return {"chances": tabs.ChancesTab, "length": tabs.LengthTab, "coach": tabs.CoachTab}


LOOKS = Looks(
    title=lambda table: table.say.show(table.game.ruleset.title),
    styles=(Path(__file__).with_name("kit.css"),),
    picture=picture.picture,
    score=controls.score,
    middle=controls.middle,
    describe=controls.describe,
    why_ended=controls.why_ended,
    tabs=_tabs,
)
