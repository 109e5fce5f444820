"""The move at the table: a Chance deck that is nearly through."""

import random
from typing import Any

from boardlab import monopoly
from boardlab.lesson.dilemma import TopCard
from boardlab.markov import Chance


class NearlyThrough(TopCard):
    SQUARES = (23, 15)

    def top_card(self) -> Chance[int]:
        staying = [at for at, card in enumerate(self.deck) if card.effect == "gain"]
        return Chance([self.wanted, *staying])

    def next_cards(self, seed: int) -> list[int]:
        unseen = self.top_card().outcomes
        return random.Random(seed).sample(unseen, len(unseen))

    def figures_in(self, game: monopoly.Game) -> dict[str, Any]:
        return super().figures_in(game) | {"unseen": len(self.top_card().outcomes)}
