"""The labs, as widgets."""

from boardlab.ui.editor import BoardEditor
from boardlab.ui.explorers.chain_explorer import ChainExplorer
from boardlab.ui.explorers.lottery_explorer import LotteryExplorer
from boardlab.ui.explorers.rules_lab import RulesLab

__all__ = ["BoardEditor", "ChainExplorer", "LotteryExplorer", "RulesLab"]
