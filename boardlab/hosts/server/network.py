"""This machine's own addresses on its networks."""

import ipaddress
import re
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

#: These adapters are bridges to containers and virtual machines, which lead to no phone.
_INTERNAL = ("docker", "br-", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware")
#: A default route's line in each system's routing table. It names an adapter, or on Windows
#: the adapter's address. macOS gives no metric, and lists the preferred route first.
_DEFAULT_ROUTE = {
    "linux": r"(?P<adapter>\S+)\s+0{8}(\s+\S+){4}\s+(?P<metric>\d+)\s+0{8}\s",
    "win32": r" *0\.0\.0\.0 +0\.0\.0\.0 +.+ (?P<adapter>[\d.]{7,}) +(?P<metric>\d+)",
    "darwin": r"default +[\d.]+ +\S+ +(\d+ +\d+ +)?(?P<adapter>\S+)(?P<metric>)",
}
_COMMANDS = {"win32": ["route", "print", "-4"], "darwin": ["netstat", "-rn", "-f", "inet"]}


def own_addresses() -> list[str]:
    """Returns the IPv4 addresses that a phone might reach, the default route's first. It blocks."""
    routes = default_routes(sys.platform, _routing_table())
    try:
        up = {name for name, state in psutil.net_if_stats().items() if state.isup}
        adapters = psutil.net_if_addrs()
    except (OSError, RuntimeError):
        # The system will not list its adapters. Windows' routing table has their addresses too.
        return routes if sys.platform == "win32" else []
    ranks = {}
    for name, entries in adapters.items():
        for address in (entry.address for entry in entries if entry.family == socket.AF_INET):
            routed = [rank for rank, adapter in enumerate(routes) if adapter in (name, address)]
            parsed = ipaddress.ip_address(address)
            usable = name in up and not (parsed.is_loopback or parsed.is_link_local)
            if usable and (routed or not name.lower().startswith(_INTERNAL)):
                ranks[address] = min(routed, default=len(routes))
    return sorted(ranks, key=ranks.__getitem__)


def default_routes(system: str, table: str) -> list[str]:
    """Returns the adapter of each default route in a routing table, the preferred one first."""
    pattern = _DEFAULT_ROUTE.get(system, _DEFAULT_ROUTE["darwin"])
    routes = filter(None, (re.match(pattern, line) for line in table.splitlines()))
    return [route["adapter"] for route in sorted(routes, key=lambda one: int(one["metric"] or 0))]


def _routing_table() -> str:
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "linux":
            return Path("/proc/net/route").read_text("ascii", "replace")
        command = _COMMANDS.get(sys.platform, _COMMANDS["darwin"])
        return subprocess.run(command, capture_output=True, timeout=5).stdout.decode("latin-1")
    return ""
