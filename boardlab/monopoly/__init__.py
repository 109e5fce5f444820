"""Monopoly by the Hungarian rulebook: the game, its bots and its exact chain."""

from boardlab.engine.bots import Temper
from boardlab.engine.steps import Bid, EndTurn, Pass, Roll, Rolled
from boardlab.monopoly.bots.odds import OddsBot
from boardlab.monopoly.bots.sensible import Bot
from boardlab.monopoly.game import Game
from boardlab.monopoly.movement import Place
from boardlab.monopoly.moves import (
    Accept,
    Build,
    Bundle,
    Buy,
    ClaimRent,
    Draw,
    GoBankrupt,
    Lift,
    Mortgage,
    Offer,
    Pay,
    PayFine,
    Sell,
    SellGroup,
    TimeUp,
    UseCard,
    Want,
    WithdrawOffer,
)
from boardlab.monopoly.odds.decks import real_decks
from boardlab.monopoly.odds.landings import chain, jail_risk, jail_stay, landing
from boardlab.monopoly.rules import Rules

__all__ = [
    "Accept",
    "Bid",
    "Bot",
    "Build",
    "Bundle",
    "Buy",
    "ClaimRent",
    "Draw",
    "EndTurn",
    "Game",
    "GoBankrupt",
    "Lift",
    "Mortgage",
    "OddsBot",
    "Offer",
    "Pass",
    "Pay",
    "PayFine",
    "Place",
    "Roll",
    "Rolled",
    "Rules",
    "Sell",
    "SellGroup",
    "Temper",
    "TimeUp",
    "UseCard",
    "Want",
    "WithdrawOffer",
    "chain",
    "jail_risk",
    "jail_stay",
    "landing",
    "real_decks",
]
