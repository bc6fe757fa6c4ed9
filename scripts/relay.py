"""A relay on loopback that makes a local server seem far away, or loses its traffic."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from .jupyter_driver import Server


@dataclass
class Link:
    server: Server
    """The same server, at the relay's address."""
    round_trip_ms: float
    drops_up: bool = False
    """While this is set, all that the browser sends is lost."""
    drops_down: bool = False

    async def carry(
        self, source: asyncio.StreamReader, sink: asyncio.StreamWriter, up: bool
    ) -> None:
        loop = asyncio.get_running_loop()

        def deliver(chunk: bytes) -> None:
            if not sink.is_closing():
                sink.write(chunk)

        with suppress(ConnectionError):
            while chunk := await source.read(1 << 20):
                if not (self.drops_up if up else self.drops_down):
                    loop.call_later(self.round_trip_ms / 2000, deliver, chunk)
        loop.call_later(self.round_trip_ms / 2000, sink.close)


@contextmanager
def relay(server: Server, round_trip_ms: float = 0) -> Iterator[Link]:
    link, loop = Link(server, round_trip_ms), asyncio.new_event_loop()

    async def connect(from_browser: asyncio.StreamReader, to_browser: asyncio.StreamWriter) -> None:
        from_server, to_server = await asyncio.open_connection(
            "127.0.0.1", urlsplit(server.url).port
        )
        up, down = (
            link.carry(from_browser, to_server, True),
            link.carry(from_server, to_browser, False),
        )
        await asyncio.gather(up, down)

    # Playwright has an event loop of its own in this thread.
    threading.Thread(target=loop.run_forever, daemon=True).start()
    opening = asyncio.start_server(connect, "127.0.0.1", 0)
    listener = asyncio.run_coroutine_threadsafe(opening, loop).result()
    link.server = replace(server, url=f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}")
    try:
        yield link
    finally:
        loop.call_soon_threadsafe(listener.close)
