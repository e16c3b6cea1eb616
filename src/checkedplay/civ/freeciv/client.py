"""A player's seat at a Freeciv 3.0 server, with the four orders that a machine needs.

The packets are those of ``common/networking/packets.def``. Each has a length and a kind. After
joining, one that we send begins with a bit for each of its fields, set if the field follows. Of
the server's, we look only at the kind.
"""

import socket
import struct
import sys
import zlib
from collections.abc import Iterator
from io import BufferedIOBase, BytesIO

from checkedplay.civ.freeciv.server import FreecivError

WEST, EAST, SOUTH = 5, 2, 6
"""Along a row of the saved map, and into the next. The game's own compass is askew."""

_FINISHED, _JOIN, _JOIN_REPLY, _END_TURN, _UNIT_ORDERS = 1, 4, 5, 52, 73
_PING, _PONG, _NEW_TURN, _ACTIVITY = 88, 89, 128, 222
_MOVE, _PILLAGE, _BUILD_ROUTE, _NO_ACTIVITY, _NO_ACTION = 0, 9, 19, 21, 44
_COMPRESSED, _JUMBO = 16 * 1024 + 1, 0xFFFF


class Client:
    """A connection that has joined a game. The server checks its orders as it does anyone's."""

    def __init__(self, connection: socket.socket) -> None:
        self._connection, self._header = connection, struct.Struct(">HB")
        self._unanswered = 0
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._packets = self._read(connection.makefile("rb"))
        self._send(_JOIN, b"machine\0+Freeciv-3.0-network\0\0" + struct.pack(">3I", 3, 0, 0))
        if not self._wait_for(_JOIN_REPLY)[0]:
            raise FreecivError("Freeciv's server would not let us join")
        self._header = struct.Struct(">HH")
        self._wait_for(_FINISHED)

    def step(self, unit: int, tile: int, direction: int) -> None:
        """Move a unit to a neighbour of the tile that it is on."""
        step = _MOVE, direction, _NO_ACTIVITY, -1, _NO_ACTION
        self._order(_UNIT_ORDERS, b"\xe7\x07" + struct.pack(">HiHBbBhBi", unit, tile, 1, *step, -1))

    def build(self, unit: int, route: int) -> None:
        """Set a unit to build a Road or a Railroad."""
        self._order(_ACTIVITY, b"\x07" + struct.pack(">HBb", unit, _BUILD_ROUTE, route))

    def pillage(self, unit: int, route: int) -> None:
        """Set a unit to take one up."""
        self._order(_ACTIVITY, b"\x07" + struct.pack(">HBb", unit, _PILLAGE, route))

    def end_turn(self, turn: int) -> None:
        """End this turn, and wait for the next."""
        self._send(_END_TURN, b"\x01" + struct.pack(">h", turn))
        self.wait_for_turn()

    def wait_for_turn(self) -> None:
        """Wait until a turn begins."""
        self._wait_for(_NEW_TURN)

    def _order(self, kind: int, body: bytes) -> None:
        self._send(kind, body)
        self._wait_for(_FINISHED)

    def _send(self, kind: int, body: bytes) -> None:
        self._unanswered += 1
        self._connection.sendall(self._header.pack(self._header.size + len(body), kind) + body)

    def _wait_for(self, wanted: int) -> bytes:
        if sys.platform == "linux":  # or the server holds its answer back for our acknowledgement
            self._connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)
        for kind, body in self._packets:
            self._unanswered -= kind == _FINISHED  # the server says so after each of our packets
            if kind == _PING:
                self._send(_PONG, b"")
            elif kind == wanted and (kind != _FINISHED or not self._unanswered):
                return body
        raise FreecivError("Freeciv's server closed the connection")

    def _read(self, stream: BufferedIOBase) -> Iterator[tuple[int, bytes]]:
        while length := int.from_bytes(stream.read(2)):
            if length < _COMPRESSED:
                packet, width = stream.read(length - 2), self._header.size - 2
                yield int.from_bytes(packet[:width]), packet[width:]
            else:
                jumbo = length == _JUMBO
                size = int.from_bytes(stream.read(4)) - 6 if jumbo else length - _COMPRESSED - 2
                yield from self._read(BytesIO(zlib.decompress(stream.read(size))))
