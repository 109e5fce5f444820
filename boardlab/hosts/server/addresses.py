"""The address by which a phone can reach this server."""

import ipaddress
import re
import socket
from dataclasses import dataclass
from urllib.parse import urljoin, urlsplit

import psutil

from boardlab._base.errors import BadInput
from boardlab._base.text import Phrase

_EVERY_ADDRESS = ("", "0.0.0.0", "::")
#: Bridges to containers and virtual machines, which lead to no phone.
_INTERNAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vethernet", "utun", "tun")


@dataclass(frozen=True)
class Addresses:
    host: str
    port: int
    #: What the owner has said it is, as behind a proxy.
    public: str = ""

    @property
    def for_owner(self) -> str:
        return self.public or self._url("localhost" if self.host in _EVERY_ADDRESS else self.host)

    def for_phones(self, seen_at: str = "") -> str | None:
        """`seen_at` is the address in a teacher's browser. None if only this machine gets in."""
        if self.public:
            return self.public
        if seen_at and not is_local(urlsplit(seen_at).hostname or ""):
            return urljoin(seen_at, ".")
        host = _network_address() if self.host in _EVERY_ADDRESS else self.host
        return None if is_local(host) else self._url(host)

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}/" if ":" in host else f"http://{host}:{self.port}/"


def public_address(url: str) -> str:
    if not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w./~%-]*)?", url):
        raise BadInput(Phrase("server.start.bad_url"))
    return url.rstrip("/") + "/"


def is_local(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host in ("", "localhost")
    return address.is_loopback or address.is_unspecified


def _network_address() -> str:
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = (
        address.address
        for name, addresses in psutil.net_if_addrs().items()
        if name in up and not name.lower().startswith(_INTERNAL)
        for address in addresses
        if address.family == socket.AF_INET and not address.address.startswith("169.254.")
    )
    return next((address for address in found if not is_local(address)), "")
