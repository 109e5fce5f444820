from boardlab.hosts.jupyter.chart import Chart as Chart
from boardlab.hosts.jupyter.labs import (
    BoardEditor as BoardEditor,
    ChainExplorer as ChainExplorer,
    LotteryExplorer as LotteryExplorer,
    PositionEditor as PositionEditor,
    RulesLab as RulesLab,
    SmallGames as SmallGames,
)
