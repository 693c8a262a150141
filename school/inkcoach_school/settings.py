"""How this installation is set up: every field is read from `INKCOACH_<FIELD>`."""

import os
from pathlib import Path

import msgspec
from platformdirs import user_data_dir


class Settings(msgspec.Struct, frozen=True, rename="upper"):
    data: str = user_data_dir("inkcoach", appauthor=False)
    database_url: str = ""  # default: SQLite in the data folder
    redis_url: str = ""  # default: none, and a SQLite broker in the data folder
    public_url: str = ""  # the address that tablets use; default: this machine's on the LAN
    hosts: str = ""  # further accepted Host names, separated by commas
    proxies: str = ""  # addresses or networks whose forwarded headers count, separated by commas
    metrics_token: str = ""  # opens /metrics to whoever holds it
    lease_seconds: float = 15.0  # a job is taken over when its worker has been silent for this long
    idle_minutes: float = 10.0  # a session ends by itself after this long without an attempt
    demo: bool = False

    @classmethod
    def from_environment(cls) -> "Settings":
        given = {
            name.removeprefix("INKCOACH_"): value
            for name, value in os.environ.items()
            if name.startswith("INKCOACH_") and value
        }
        return msgspec.convert(given, cls, strict=False)

    @property
    def folder(self) -> Path:
        """The data folder, made if need be for its owner alone: it holds children's ink."""
        folder = Path(self.data).expanduser().resolve()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        return folder

    @property
    def records_url(self) -> str:
        return self.database_url or f"sqlite:///{self.folder / 'inkcoach.db'}"

    @property
    def broker_url(self) -> str:
        return self.redis_url or f"sqla+sqlite:///{self.folder / 'broker.db'}"
