"""The demonstration's simulated children, who connect to the web process that they live in."""

from itertools import cycle

import gevent
from sqlalchemy import delete
from sqlalchemy.orm import Session

from inkcoach_school import keys
from inkcoach_school.tables.access import Tablet
from inkcoach_school.tables.people import Classroom
from inkcoach_server.access import TABLET_COOKIE
from inkcoach_server.demo.hand import SimulatedHand
from inkcoach_server.demo.tablet import Outcomes, SimulatedTablet
from inkcoach_server.live.hub import Hub
from inkcoach_server.network import EVERYWHERE

LONGEST_SECONDS = 15 * 60  # a demonstration that is forgotten must not fill the disk
SLIPS = (0.1, 0.3, 0.05, 0.9, 0.2)  # one child in five gets stuck
LETTER_SECONDS = (4.0, 5.0, 6.0, 7.0)


class PretendClass:
    """Safe on any thread."""

    def __init__(self, hub: Hub, listening: tuple[str, int]) -> None:
        self._hub, self._loop = hub, gevent.get_hub().loop
        self._address = ("127.0.0.1" if listening[0] in EVERYWHERE else listening[0], listening[1])
        self.running: gevent.Greenlet | None = None

    def switch(self, classroom_id: int | None) -> None:
        self._loop.run_callback_threadsafe(self._switch, classroom_id)

    def _switch(self, classroom_id: int | None) -> None:
        if self.running:
            self.running.kill(block=False)
        self.running = gevent.spawn(self._run, classroom_id) if classroom_id else None

    def _run(self, classroom_id: int) -> None:
        def pair(db: Session) -> dict[int, str]:
            children = db.get_one(Classroom, classroom_id).children[1:]  # the first is left for the visitor to try
            secrets = {child.id: keys.pair_tablet(db, classroom_id) for child in children}
            db.commit()
            return secrets

        def unpair(db: Session) -> None:
            db.execute(delete(Tablet).where(Tablet.digest.in_([keys.digest(each) for each in secrets.values()])))
            db.commit()

        secrets, hand, outcomes = self._hub.with_records(pair), SimulatedHand(), Outcomes()
        tablets = [
            SimulatedTablet(self._address, f"{TABLET_COOKIE}={secret}", child, hand, outcomes, seconds, slips)
            for (child, secret), seconds, slips in zip(secrets.items(), cycle(LETTER_SECONDS), cycle(SLIPS))
        ]
        working = [gevent.spawn(tablet.run) for tablet in tablets]
        try:
            gevent.joinall(working, LONGEST_SECONDS)
        finally:
            gevent.killall(working)
            self._hub.with_records(unpair)
