"""Group commit: what arrives during one disk flush goes into the next, so that a slow disk limits nobody."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar, cast

import gevent
from gevent.event import AsyncResult
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from inkcoach_school.records import Records
from inkcoach_server.live.threads import Threads

Item = TypeVar("Item")
Result = TypeVar("Result")

GATHER_SECONDS = 0.015  # waited only under load, where a transaction costs several times what one more row does


class GroupCommit(Generic[Item, Result]):
    """`store` writes a batch of items, on a thread of its own, and gives one result for each."""

    def __init__(self, records: Records, store: Callable[[Session, list[Item]], Sequence[Result]]) -> None:
        self._records = records
        self._store = store
        self._thread = Threads(1)
        self._waiting: list[tuple[Item, AsyncResult]] = []
        self._draining = False

    def commit(self, item: Item) -> Result:
        """Returns once the item is on disk."""
        answer = AsyncResult()
        self._waiting.append((item, answer))
        if not self._draining:
            self._draining = True
            gevent.spawn(self._drain)
        return cast(Result, answer.get())

    def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            self._settle(batch)
            if len(batch) > 1:
                gevent.sleep(GATHER_SECONDS)
        self._draining = False

    def _settle(self, batch: list[tuple[Item, AsyncResult]]) -> None:
        try:
            results = self._thread.run(lambda: self._write([item for item, _ in batch]))
        except Exception as error:
            for item, answer in batch:
                if len(batch) == 1 or isinstance(error, OperationalError):
                    answer.set_exception(error)
                else:
                    self._settle([(item, answer)])  # one bad item must not take the others with it
        else:
            for (_, answer), result in zip(batch, results, strict=True):
                answer.set(result)

    def _write(self, items: list[Item]) -> Sequence[Result]:
        with self._records.begin() as db:
            return self._store(db, items)
