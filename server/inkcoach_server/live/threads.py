"""Running blocking work on native threads while the calling greenlet waits."""

from collections.abc import Callable
from typing import TypeVar

from gevent.threadpool import ThreadPool

Result = TypeVar("Result")


class Threads:
    def __init__(self, size: int) -> None:
        self._pool = ThreadPool(size)

    def run(self, work: Callable[[], Result]) -> Result:
        def outcome() -> tuple[Result] | Exception:
            try:
                return (work(),)
            except Exception as error:  # the pool would print it, and the caller may well expect it
                return error

        result: tuple[Result] | Exception = self._pool.spawn(outcome).get()
        if isinstance(result, Exception):
            raise result
        return result[0]
