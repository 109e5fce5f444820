"""The owner lets phones reach the server, and picks the address that they are shown."""

from collections.abc import Mapping

from boardlab._base.errors import one_of
from boardlab.hosts.server.frame import ServerScreen
from boardlab.ui.markup import Child, el, labelled, select
from boardlab.ui.panels import card, toggle
from boardlab.ui.screen import action


class PhonesPanel(ServerScreen):
    @action
    def let_phones_in(self, on: bool) -> None:
        self.school.addresses.let_phones_in(on)
        self.school.watchers.notify()

    @action
    def show_address(self, value: str) -> None:
        self.school.addresses.chosen = one_of(value, "address", self.school.addresses.choices)
        self.school.watchers.notify()

    def parts(self) -> Mapping[str, Child]:
        say, addresses = self.say, self.school.addresses
        if not addresses.can_move:
            return {"page": None}
        choices, is_open = addresses.choices, addresses.on_network
        state = "shut" if not is_open else "open" if choices else "no_network"
        shown = addresses.chosen if addresses.chosen in choices else next(iter(choices), "")
        pick = select("address", shown, choices, live={"type": "show_address"})
        page = card(
            say("server.phones.title"),
            el("p", say(f"server.phones.{state}")),
            toggle(say("server.phones.let_in"), is_open, "let_phones_in"),
            len(choices) > 1 and labelled(say("server.phones.pick"), pick),
        )
        return {"page": page}
