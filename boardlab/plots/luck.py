"""How each player's luck added up over a game."""

from collections.abc import Mapping, Sequence

import plotly.graph_objects as go

from boardlab._base.errors import language
from boardlab.plots import theme

#: A longer game is drawn at every so many turns.
_MAX_POINTS = 600


def luck_figure(
    history: Mapping[int, Sequence[float]], players: Sequence[str], currency: str, lang: str = "en"
) -> "go.Figure":
    """`history` has each player's luck so far, by turn."""
    say = language(lang)
    figure = theme.figure(
        lang,
        x=say("coach.tab.turn"),
        y=say("coach.tab.luck_axis", currency=theme.plain(currency)),
        showlegend=False,
        hovermode="x unified",
        yaxis_tickformat=",~f",
    )
    turns = list(history)
    turns = turns[:-1][:: len(turns) // _MAX_POINTS + 1] + turns[-1:]
    for seat, name in enumerate(players):
        figure.add_scatter(
            x=turns,
            y=[round(history[turn][seat]) for turn in turns],
            name=theme.plain(name),
            mode="lines",
            line={"color": theme.PLAYERS[seat], "dash": theme.DASHES[seat], "shape": "hv"},
        )
    return figure
