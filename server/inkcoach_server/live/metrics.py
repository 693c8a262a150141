"""Figures for the operator. None names a child, a class or a letter."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.verdict_seconds = Histogram(
            "inkcoach_verdict_seconds", "From an attempt's arrival to its commit", registry=registry
        )
        self.refusals = Counter("inkcoach_refusals", "Socket messages refused", ["reason"], registry=registry)
        self.dropped_frames = Counter("inkcoach_dropped_frames", "Frames not sent to a slow wall", registry=registry)
        self.sockets = Gauge("inkcoach_sockets", "Open sockets", ["namespace"], registry=registry)
        self.jobs = Gauge("inkcoach_jobs", "Jobs in the records", ["state"], registry=registry)
        self.worker_alive = Gauge("inkcoach_worker_alive", "1 while a worker's heartbeat is fresh", registry=registry)
