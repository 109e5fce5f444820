"""Snakes and Ladders: a race of up to four, with no choice at all."""

from typing import Any

from boardlab.kit import Race, Track, die, game_of

LADDERS = {1: 38, 4: 14, 9: 31, 21: 42, 28: 84, 36: 44, 51: 67, 71: 91, 80: 100}
SNAKES = {16: 6, 47: 26, 49: 11, 56: 53, 62: 19, 64: 60, 87: 24, 93: 73, 95: 75, 98: 78}
JUMPS = LADDERS | SNAKES

WORDS = {
    "snakes": ("Snakes and Ladders", "Kígyók és létrák"),
    "rules": (
        "Ladders lead up and snakes down. Land on 100 to win: a roll past it stays put.",
        "A létra felvisz, a kígyó lehoz. Az nyer, aki pontosan a 100-ra lép; aki túldobja, marad.",
    ),
}


def move(square: int, roll: Any) -> int:
    ahead: int = square + roll(die(6))
    return square if ahead > 100 else JUMPS.get(ahead, ahead)


def draw(state: Any) -> Track:
    return Track(100, tokens=state.places, jumps=JUMPS)


def snakes(players: int = 2) -> Race:
    return Race(move, 0, 100, players, name="snakes", draw=draw, about="rules", words=WORDS)


Game = game_of(snakes(1), snakes(2), snakes(3), snakes(4))
