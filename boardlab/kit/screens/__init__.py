"""How any `Ruleset` looks at the table."""

from collections.abc import Mapping
from pathlib import Path

from boardlab.kit.screens import controls, known, picture
from boardlab.ui.table.looks import Looks, Tab


def _tabs() -> Mapping[str, type[Tab]]:
    from boardlab.kit.screens import coach, tabs

    return {"chances": tabs.ChancesTab, "length": tabs.LengthTab, "coach": coach.CoachTab}


LOOKS = Looks(
    is_busy=known.is_busy,
    styles=(Path(__file__).with_name("kit.css"),),
    picture=picture.picture,
    score=controls.score,
    middle=controls.middle,
    describe=controls.describe,
    why_ended=controls.why_ended,
    tabs=_tabs,
)
