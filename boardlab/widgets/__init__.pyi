from .chart import Chart as Chart
from .labs import (
    BoardEditor as BoardEditor,
    ChainExplorer as ChainExplorer,
    LotteryExplorer as LotteryExplorer,
    RulesLab as RulesLab,
    SmallGames as SmallGames,
)
