"""The `/tablet` namespace. docs/protocol.md describes its messages."""

from typing import TYPE_CHECKING

import gevent

from inkcoach_server.sockets.tablet import messages, sightings
from inkcoach_server.sockets.tablet.seats import Seats
from inkcoach_server.sockets.tablet.turns import Turns
from inkcoach_server.sockets.tablet.writing import Writing

if TYPE_CHECKING:
    from inkcoach_server.live.hub import Hub


def register(hub: "Hub") -> None:
    seats = Seats(hub)
    writing = Writing(hub, seats)
    Turns(hub, seats)
    gevent.spawn(sightings.keep_noting, hub, seats)
    on = seats.channel.on
    on("class", messages.Nothing, seats.roster, cost=5)
    on("sit", messages.Who, seats.sit, cost=20)
    on("peek", messages.Who, seats.peek, cost=20)
    on("leave", messages.Nothing, seats.leave)
    on("drawing", messages.Wanted, writing.drawing, cost=3)
    on("ink", messages.Ink, writing.ink, acknowledged=False)
    on("rub", messages.Rub, writing.rub, acknowledged=False)
    on("unheard", messages.Nothing, writing.unheard, acknowledged=False)
    on("album", messages.Nothing, writing.album, cost=20)
    on("stroke", messages.InkSoFar, writing.stroke, cost=5)
    on("attempt", messages.Finished, writing.attempt, cost=10)
