"""The strongest bot: the odds bot, driving a hard bargain."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator

from boardlab.engine.steps import Decision, Move, Pass
from boardlab.monopoly.bots import bargaining
from boardlab.monopoly.bots.odds import OddsBot, appraiser_for
from boardlab.monopoly.bots.sensible import CONCESSION
from boardlab.monopoly.moves import Accept, Bundle, Offer
from boardlab.monopoly.view import View


class Expert(OddsBot):
    """Looks for deals twice as often, opens as low as the odds allow, and is hard to buy from."""

    NAME = "expert"
    TRUSTED = True
    ROUNDS_BETWEEN_DEALS = 2

    def deal(self, view: View, decision: Decision) -> Move:
        assert decision.other is not None
        offer = decision.about
        takes = self.takes(view, decision.seat, decision.other, offer.give, offer.take)
        return Accept() if takes else Pass()

    def takes(self, view: View, seat: int, other: int, gets: Bundle, gives: Bundle) -> bool:
        """The odds underrate a rival's new group, so a deal must pass the rule of thumb as well."""
        deal = (view, seat, other, gets, gives)
        return self.likes(*deal) and self.deal_worth(*deal) > 0

    def offers(self, view: View, seat: int) -> Iterator[Offer]:
        """First the least that the odds say is enough; if refused, the least by rule of thumb."""
        cash, possible = view.state.cash[seat], bargaining.exchanges(view, seat)
        if first := self._best(view, seat, (_lowest(view, seat, *each) for each in possible)):
            yield first
        raised = (
            bargaining.split(view, seat, other, each.gets, each.gives, cash, 1 - CONCESSION)
            for other, each in possible
        )
        enough = (o for o in raised if o and self.likes(view, o.to, seat, o.give, o.take))
        if (second := self._best(view, seat, enough)) and second != first:
            yield second

    def _best(self, view: View, seat: int, offers: Iterable[Offer | None]) -> Offer | None:
        good = [o for o in offers if o and self.takes(view, seat, o.to, o.take, o.give)]
        return max(
            good, key=lambda o: self.deal_worth(view, seat, o.to, o.take, o.give), default=None
        )


def _lowest(view: View, seat: int, other: int, exchange: bargaining.Exchange) -> Offer | None:
    """The exchange at the least cash for which the odds say that the other side gains by it."""
    gets, gives = exchange.gets, exchange.gives
    gain = appraiser_for(view).deal(view, other, seat, gives, gets)
    prices = bargaining.affordable_prices(view, other, view.state.cash[seat])
    if gain(prices[-1]) <= 0:
        return None
    price = prices[bisect_left(prices, True, key=lambda price: gain(price) > 0)]
    return bargaining.priced(view, seat, other, gets, gives, price)
