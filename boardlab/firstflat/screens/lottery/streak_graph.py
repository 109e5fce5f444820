"""The lottery streak's absorbing chain, drawn as a ladder."""

import math
from collections.abc import Iterator
from typing import SupportsFloat

from boardlab._base.text import Language
from boardlab.firstflat.odds import LotteryOdds
from boardlab.ui.markup import Element, el
from boardlab.ui.table.ring import Box

_STEP, _WIDE, _HIGH, _DROP = 150, 100, 40, 100
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def short_money(say: Language, amount: SupportsFloat, decimals: int = 0) -> str:
    """From a hundred million up, as a power of ten: a long streak can pay a hundred digits."""
    if not 1e8 <= abs(float(amount)) < math.inf:
        return say.money(amount, decimals=decimals)
    digits, power = f"{float(amount):.1e}".split("e")
    times = f"·10{str(int(power)).translate(_RAISED)}\u00a0"
    return say.money(float(digits), decimals=1).replace("\u00a0", times)


def streak_graph(lottery: LotteryOdds, say: Language, cut: bool) -> Element:
    """With `cut`, the last state stands for all the longer streaks of the real design."""
    chain = lottery.chain(say.code)
    chances = chain.arrays.matrix(exact=True)
    running = len(chances) // 2
    boxes = [Box(3 + _STEP * hits, 3, _WIDE, _HIGH) for hits in range(running)]
    boxes += [Box(3 + _STEP * hits, 3 + _DROP, _WIDE, _HIGH) for hits in range(running + 1)]
    prizes = [short_money(say, lottery.design.prize(hits)) for hits in range(running + 1)]
    names = [*chain.states[:running], *prizes]
    if cut:
        names[-1] = say("lottery_explorer.and_on")
    parts: list[Element] = []
    for state, (box, name) in enumerate(zip(boxes, names, strict=True)):
        x, y = box.centre
        parts += [
            box.rect("bl-absorbing" if state >= running else "", rx=12),
            el("text", name, x=x, y=y + 5),
        ]
        for target, chance in enumerate(chances[state]):
            if chance and target != state:
                parts += _arrow(box, boxes[target], str(chance))
    title = say("lottery_explorer.graph")
    size = f"0 0 {_STEP * running + _WIDE + 6} {_DROP + _HIGH + 6}"
    least = f"min-width: {0.8 * (_STEP * running + _WIDE):.0f}px"
    drawing = el(
        "svg.bl-streak-graph", parts, viewBox=size, role="img", aria_label=title, style=least
    )
    return el("div", el("p", title), el("div", drawing, data_scrolls=True, tabindex=0))


def _arrow(source: Box, target: Box, label: str) -> Iterator[Element]:
    onward, down = target.x > source.x, target.y > source.y
    x1, y1 = (
        (source.x + _WIDE, source.centre[1]) if onward else (source.centre[0], source.y + _HIGH)
    )
    x2, y2 = (target.centre[0], target.y - 2) if down else (target.x, target.centre[1])
    angle = math.degrees(math.atan2(y2 - y1, x2 - x1))
    yield el("line", x1=x1, y1=y1, x2=x2, y2=y2)
    yield el("path", d="M0 0-10-5v10z", transform=f"translate({x2} {y2}) rotate({angle:.0f})")
    yield el("text", label, x=(x1 + x2) / 2 + 22 * down, y=(y1 + y2) / 2 - 7 * onward)
