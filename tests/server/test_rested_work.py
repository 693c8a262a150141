from types import SimpleNamespace

from inkcoach_server.live import pacing


def test_heavy_work_waits_out_a_rest_that_follows_from_the_work_before(monkeypatch):
    slept, used = [], iter([0, 0.01, 1, 2, 3, 3])
    clock = SimpleNamespace(sleep=slept.append, monotonic=lambda: 100.0, thread_time=lambda: next(used))
    monkeypatch.setattr(pacing, "time", clock)
    work = pacing.RestedWork()
    for _ in range(3):
        with work.turn():
            pass
    assert [round(seconds, 2) for seconds in slept] == [0, 0.3, pacing.LONGEST_REST_SECONDS]
