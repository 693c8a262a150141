"""How this installation is set up: every field is read from `INKCOACH_<FIELD>`."""

import math
import os
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_network
from pathlib import Path
from urllib.parse import urlsplit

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
        ours = [name for name, value in os.environ.items() if name.startswith("INKCOACH_") and value]
        given = {name.removeprefix("INKCOACH_"): os.environ[name] for name in ours}
        for name, (wanted, fits) in _RULES.items():
            with suppress(ValueError):
                if name not in given or fits(given[name]):
                    continue
            raise ValueError(f"INKCOACH_{name} must be {wanted}.")  # not quoted: it may hold a password
        return msgspec.convert(given, cls, strict=False)

    @property
    def folder(self) -> Path:
        """The data folder, made if need be for its owner alone: it holds children's ink."""
        folder = Path(self.data).expanduser().resolve()
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise OSError(f"Cannot use {folder} as the data folder: {error.strerror}.") from error
        return folder

    @property
    def records_url(self) -> str:
        return self.database_url or f"sqlite:///{self.folder / 'inkcoach.db'}"

    @property
    def suit_a_laptop(self) -> bool:
        """None of them is a school server's."""
        return not (self.database_url or self.redis_url or self.proxies or self.public_url.startswith("https:"))

    @property
    def broker_url(self) -> str:
        return self.redis_url or f"sqla+sqlite:///{self.folder / 'broker.db'}"


def listed(setting: str) -> list[str]:
    return setting.lower().replace(",", " ").split()


def _is_database(url: str) -> bool:
    from sqlalchemy import make_url
    from sqlalchemy.exc import ArgumentError

    try:
        return make_url(url).get_backend_name() in ("postgresql", "postgres", "sqlite")
    except ArgumentError:
        return False


def _is_address(url: str, *schemes: str) -> bool:
    parts = urlsplit(url)
    return parts.scheme in schemes and bool(parts.hostname) and parts.port != 0


def _is_positive(number: str) -> bool:
    return 0 < float(number) < math.inf


_RULES: dict[str, tuple[str, Callable[[str], bool]]] = {
    "DATABASE_URL": ("like postgresql://user@host:5432/name", _is_database),
    "REDIS_URL": ("like redis://host:6379/0", lambda url: _is_address(url, "redis", "rediss")),
    "PUBLIC_URL": ("like https://ink.school.example", lambda url: _is_address(url, "http", "https")),
    "PROXIES": ("addresses or networks, like 10.0.0.2, 10.1.0.0/16", lambda text: all(map(ip_network, listed(text)))),
    "LEASE_SECONDS": ("a number above 0", _is_positive),
    "IDLE_MINUTES": ("a number above 0", _is_positive),
}
