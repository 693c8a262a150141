"""Noting when each tablet was last seen, in one small write for all of them."""

import itertools
from contextlib import suppress
from functools import partial

import gevent

from inkcoach_school import classes
from inkcoach_school.records import Db, RecordsError
from inkcoach_server.live.hub import Hub
from inkcoach_server.sockets.tablet.seats import Seats

LOOK_SECONDS = 2  # one that has come or gone is noted at the next look
LOOKS_FOR_ALL = 30  # and one that stays, once a minute


def keep_noting(hub: Hub, seats: Seats) -> None:
    before: set[int] = set()
    for look in itertools.count():
        gevent.sleep(LOOK_SECONDS)
        connected = {seat.tablet_id for seat in seats.channel.clients.values()}
        seen = connected ^ before if look % LOOKS_FOR_ALL else connected | before
        with suppress(RecordsError):
            if seen:
                hub.with_records(partial(_note, tablet_ids=seen))
            before = connected


def _note(db: Db, tablet_ids: set[int]) -> None:
    classes.mark_seen(db, tablet_ids)
    db.commit()
