"""The address that phones are shown, and letting them in."""

import asyncio
import socket
import sys
from types import SimpleNamespace

import pytest
from tornado.web import Application

from boardlab import BoardlabError
from boardlab.hosts.server import addresses, network
from boardlab.hosts.server.addresses import Addresses
from boardlab.hosts.server.listener import Listener

TABLES = {
    "linux": """\
Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
tun0\t00000000\t0100080A\t0003\t0\t0\t0\t00000080\t0\t0\t0
wire\t00000000\t016433C6\t0003\t0\t0\t700\t00000000\t0\t0\t0
wifi\t00000000\t010200C0\t0003\t0\t0\t600\t00000000\t0\t0\t0
wifi\t000200C0\t00000000\t0001\t0\t0\t600\t00FFFFFF\t0\t0\t0
""",
    "win32": """\
IPv4 útvonaltábla\r
          0.0.0.0          0.0.0.0     198.51.100.1     198.51.100.7    281\r
          0.0.0.0          0.0.0.0        192.0.2.1        192.0.2.7     35\r
      203.0.113.0    255.255.255.0     Kapcsolaton belüli  203.0.113.1    281\r
          0.0.0.0          0.0.0.0     198.51.100.1  Default\r
""",
    "darwin": """\
Destination        Gateway            Flags               Netif Expire
default            link#22            UCSg                utun4
default            192.0.2.1          UGScg                wifi
default            198.51.100.1       UGScIg               wire
127                127.0.0.1          UCS                   lo0
""",
}
ADAPTERS = {
    "lo": "127.0.0.1",
    "Ethernet 2": "203.0.113.1",
    "docker0": "203.0.113.2",
    "unplugged": "169.254.3.3",
    "wire": "198.51.100.7",
    "wifi": "192.0.2.7",
}


@pytest.mark.parametrize("system", TABLES)
def test_the_default_routes_address_comes_first_and_the_others_are_offered(system, monkeypatch):
    entries = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in ADAPTERS.items()}
    states = dict.fromkeys(ADAPTERS, SimpleNamespace(isup=True))
    adapters = SimpleNamespace(net_if_addrs=lambda: entries, net_if_stats=lambda: states)
    monkeypatch.setattr(network, "psutil", adapters)
    monkeypatch.setattr(network, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(network, "_routing_table", lambda: TABLES[system])
    own = network.own_addresses()
    assert own == ["192.0.2.7", "198.51.100.7", "203.0.113.1"]

    served = Addresses("0.0.0.0", 1, own=own)
    assert served.for_phones("http://localhost:1/teacher") == "http://192.0.2.7:1/"
    served.chosen = own[1]
    assert served.for_phones() == "http://198.51.100.7:1/"
    served.own = ["192.0.2.99"]
    assert served.for_phones() == "http://192.0.2.99:1/"


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has one loopback address")
def test_the_server_moves_on_its_port_and_stays_where_it_is_if_it_cannot(monkeypatch):
    # A second loopback address stands for the network.
    monkeypatch.setattr(addresses, "NETWORK", "127.0.0.2")

    def answers(host, port):
        with socket.socket() as probe:
            return probe.connect_ex((host, port)) == 0

    async def run():
        listener = Listener("127.0.0.1", [0], False)
        listener.start(Application())
        served = Addresses("127.0.0.1", port := listener.port, move_to=listener.move_to)
        with (
            socket.create_server(("127.0.0.2", port)),
            pytest.raises(BoardlabError),
        ):
            served.let_phones_in(True)
        assert served.host == "127.0.0.1" and answers("127.0.0.1", port)
        served.let_phones_in(True)
        assert answers("127.0.0.2", port) and not answers("127.0.0.1", port)

    asyncio.run(run())


def test_a_system_that_will_not_list_its_adapters_does_not_stop_the_server(monkeypatch):
    def refuse():
        raise RuntimeError("GetAdaptersAddresses() syscall failed.")

    monkeypatch.setattr("psutil.net_if_stats", refuse)
    monkeypatch.setattr(network, "_routing_table", lambda: "")
    assert network.own_addresses() == []
