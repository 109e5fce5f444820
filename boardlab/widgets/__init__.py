"""The widgets for a notebook. Each is imported when it is first asked for."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach(
    "boardlab.hosts.jupyter",
    submod_attrs={
        "chart": ["Chart"],
        "labs": [
            "BoardEditor",
            "ChainExplorer",
            "LotteryExplorer",
            "PositionEditor",
            "RulesLab",
            "SmallGames",
        ],
    },
)
