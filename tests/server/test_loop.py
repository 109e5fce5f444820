"""The event loop that Windows gets, where `select` takes only so many sockets."""

import asyncio
import select
import socket
from contextlib import ExitStack

from boardlab.hosts.server import loop


def test_it_hears_every_socket_though_select_takes_only_a_batch(monkeypatch):
    real = select.select

    def limited(reading, writing, failing, seconds):
        assert max(len(reading), len(writing)) <= 5, "too many file descriptors in select()"
        return real(reading, writing, failing, seconds)

    async def echo(pairs):
        running = asyncio.get_running_loop()
        heard = [asyncio.create_task(running.sock_recv(ours, 1)) for ours, _ in pairs]
        await asyncio.sleep(0.02)
        for number in reversed(range(len(pairs))):
            pairs[number][1].send(bytes([number]))
            assert await asyncio.wait_for(heard[number], 60) == bytes([number])

    monkeypatch.setattr(loop, "_BATCH", 5)
    monkeypatch.setattr(select, "select", limited)
    with ExitStack() as stack:
        pairs = [[*map(stack.enter_context, socket.socketpair())] for _ in range(23)]
        for ours, _ in pairs:
            ours.setblocking(False)
        running = asyncio.SelectorEventLoop(loop.BatchSelector())
        stack.callback(running.close)
        running.run_until_complete(echo(pairs))
