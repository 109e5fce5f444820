"""How each player's luck added up over a game."""

from collections.abc import Mapping, Sequence

from boardlab._base.errors import language
from boardlab.plots import theme
from boardlab.plots.plot import Plot

#: A longer game is drawn at every so many turns.
_MAX_POINTS = 600


def luck_figure(
    history: Mapping[int, Sequence[float]], players: Sequence[str], currency: str, lang: str = "en"
) -> Plot:
    """`history` has each player's luck so far, by turn."""
    say = language(lang)
    axes = say("coach.tab.turn"), say("coach.tab.luck_axis", currency=currency)
    plot = Plot(lang, "", *axes, hovermode="x unified", yaxis={"tickformat": ",~f"})
    turns = list(history)
    turns = turns[:-1][:: len(turns) // _MAX_POINTS + 1] + turns[-1:]
    for seat, name in enumerate(players):
        luck = [round(history[turn][seat]) for turn in turns]
        look = {"dash": theme.DASHES[seat], "shape": "hv"}
        plot.line(turns, luck, theme.PLAYERS[seat], name, line=look)
    return plot.set(showlegend=False)
