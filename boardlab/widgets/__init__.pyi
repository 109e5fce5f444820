from boardlab.hosts.jupyter.chart import Chart as Chart
from boardlab.hosts.jupyter.labs import (
    BoardEditor as BoardEditor,
    ChainExplorer as ChainExplorer,
    LotteryExplorer as LotteryExplorer,
    RulesLab as RulesLab,
    SmallGames as SmallGames,
)
