"""Ink on its way: to the wall as she writes, to the analyser stroke by stroke, and to the records when she is done."""

import time
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from sqlalchemy.exc import IntegrityError

from inkcoach.ink.strokes import MAX_POINTS
from inkcoach_school.progression import marking, storing
from inkcoach_school.progression.copybook import Drawing, thinned
from inkcoach_school.progression.workbook import Asked, Setting, Workbook
from inkcoach_server.live.channel import Refused
from inkcoach_server.live.commits import GroupCommit
from inkcoach_server.sockets.tablet import messages
from inkcoach_server.sockets.tablet.seats import Seat, Seats, gone

if TYPE_CHECKING:
    from inkcoach_server.live.hub import Hub

Result = TypeVar("Result")

QUICK_POINTS = 1000  # a letter with more takes too long for the event loop


class Writing:
    def __init__(self, hub: "Hub", seats: Seats) -> None:
        self._hub, self._seats = hub, seats
        self._commits = GroupCommit(hub.records, storing.store)

    def drawing(self, seat: Seat, wanted: messages.Wanted) -> Drawing:
        asked = wanted.exercise
        taught = self._setting(seat, asked).copybooks[0]
        if asked.kind == "letter":
            return taught.letter(asked.label)
        if asked.kind == "primitive":
            return self._hub.threads.run(lambda: taught.primitive(asked.label, asked.part or 0).drawing)
        return self._hub.threads.run(lambda: taught.word(marking.answer_to(asked)))

    def ink(self, seat: Seat, ink: messages.Ink) -> None:
        child_id, shown = _seated(seat).child.id, seat.exercise
        # The tile keeps her last letter and its verdict until she starts the next.
        if shown and not seat.on_wall:
            seat.on_wall = True
            tile = {"kind": shown.kind, "label": shown.label, "width": ink.width, "lines": shown.lines}
            self._hub.wall.post(seat.classroom_id, child_id, {"type": "exercise"} | tile)
        self._hub.wall.post(seat.classroom_id, child_id, {"type": "ink", "stroke": ink.stroke, "points": ink.points})

    def rub(self, seat: Seat, rub: messages.Rub) -> None:
        self._hub.wall.post(seat.classroom_id, _seated(seat).child.id, {"type": "rub", "strokes": rub.strokes})

    def stroke(self, seat: Seat, sent: messages.Unfinished) -> dict[str, Any]:
        asked, hand = sent.exercise, _seated(seat).child.hand
        if asked.kind not in ("letter", "primitive"):
            raise Refused("invalid", "Only letters and primitives are followed stroke by stroke.")
        setting = self._setting(seat, asked)
        following, name = self._work(
            setting, asked, sent.strokes, lambda: marking.follow(setting, asked, hand, sent.strokes)
        )
        hint = following.hint if asked.help != "memory" else None
        return {
            "done": following.done,
            "complete": following.complete,
            "hint": hint
            and {"kind": hint.kind, "part": hint.part, "name": name, "path": hint.path and thinned(hint.path)},
        }

    def attempt(self, seat: Seat, sent: messages.Finished) -> dict[str, Any]:
        arrived, asked = time.perf_counter(), sent.exercise
        setting, held = self._setting(seat, asked), seat.workbook
        workbook = held if held and held.child.id == sent.child else self._seats.workbook(seat, sent.child)
        child = workbook.child
        marked = self._work(
            setting, asked, sent.strokes, lambda: marking.mark(setting, asked, child.hand, sent.strokes)
        )
        before, after = workbook.bookmarks.get(asked.lesson), workbook.after(asked, marking.outcome_of(marked))
        entry = storing.entry_of(sent.uid, child, asked, marked, before, after)
        try:
            receipt = self._commits.commit(entry)
        except IntegrityError:  # she was erased a moment ago
            raise gone() from None
        self._hub.metrics.verdict_seconds.observe(time.perf_counter() - arrived)

        rows: Sequence[Mapping[str, Any]] = entry.rows
        if not receipt.new and not (
            rows := self._hub.with_records(lambda db: storing.stored_rows(db, child.id, sent.uid))
        ):
            raise Refused("invalid", "Another attempt has that uid.")
        if seat.workbook and seat.workbook.child.id == child.id:
            workbook, seat.on_wall = seat.workbook, False  # the teacher may have changed the lesson meanwhile
        finished = bool(receipt.moved and before and after and after.place.done and not before.place.done)
        if after and receipt.moved and not finished:
            workbook.mark(asked.lesson, after)
        else:
            workbook = self._seats.workbook(seat, child.id)
        work, verdict = self._seats.give(seat, workbook), messages.verdict_of(rows)
        if receipt.new:
            self._show(seat, workbook, sent, verdict, work)
        return work | {"uid": sent.uid, "verdict": verdict, "finished": finished}

    def _show(
        self, seat: Seat, workbook: Workbook, sent: messages.Finished, verdict: dict[str, Any], work: dict[str, Any]
    ) -> None:
        following = work["exercise"]
        event = {name: verdict[name] for name in ("level", "passed", "shape", "order", "direction")} | {
            "type": "verdict",
            "uid": sent.uid,
            "kind": sent.exercise.kind,
            "label": sent.exercise.label,
            "hint": verdict["hint"] and verdict["hint"]["kind"],
            "right": verdict.get("right", True),
            "written": verdict.get("written"),
            "stuck": bool(following and workbook.bookmarks[following.lesson].place.stuck),
            "done": bool(following and following.done),
        }
        self._hub.wall.post(seat.classroom_id, sent.child, event)

    def _setting(self, seat: Seat, asked: Asked) -> Setting:
        setting = self._seats.room(seat).settings.get(asked.lesson)
        if setting is None or not setting.copybooks:
            setting = self._hub.with_records(lambda db: self._seats.loader.setting(db, seat.classroom_id, asked.lesson))
        if setting is None or setting.lesson.alphabet_id is None:
            raise gone()
        if not setting.copybooks:
            raise Refused("unavailable", "The lesson's alphabet is not ready yet.", retry=True)
        return setting

    def _work(self, setting: Setting, asked: Asked, strokes: messages.Strokes, work: Callable[[], Result]) -> Result:
        points = sum(map(len, strokes))
        if points > MAX_POINTS:
            raise Refused("invalid", f"The ink has {points:,} points; the limit is {MAX_POINTS:,}.")
        quick = asked.kind == "letter" and points <= QUICK_POINTS and len(setting.copybooks) == 1
        return work() if quick else self._hub.threads.run(work)


def _seated(seat: Seat) -> Workbook:
    if seat.workbook is None:
        raise Refused("unseated", "No child has this tablet. Send `sit` first.")
    return seat.workbook
