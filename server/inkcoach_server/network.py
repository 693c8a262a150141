"""This computer's addresses, read from its interfaces: no connection is opened to find them."""

import re
import socket
from ipaddress import IPv4Address

import ifaddr
import psutil

from inkcoach_school.settings import Settings

EVERYWHERE = ("0.0.0.0", "::", "")
LOOPBACK = "127.0.0.1"
OURSELVES = ("localhost", LOOPBACK, "::1")
# Matched against an adapter's names. Windows has two: the driver's, in English, and the connection's, in her language.
VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lx[cd]br|podman|cni|vmnet|vbox|bridge\d|u?tun|tap|wg|zt|ppp|ipsec|cscotun|gpd)"
    r"|virtual|hyper-v|wsl|vmware|vpn|tunnel|wintun|wireguard|tailscale|zerotier|hamachi|anyconnect|fortinet|pangp"
    r"|zscaler|juniper|loopback|bluetooth",
    re.IGNORECASE | re.MULTILINE,
)
WIRELESS = re.compile(r"^wl|wi-?fi|wlan|wireless|802\.11", re.IGNORECASE | re.MULTILINE)
WIRED = re.compile(r"^(en|eth)|ethernet", re.IGNORECASE | re.MULTILINE)  # on a Mac, en0 is the Wi-Fi


def lan_addresses() -> list[str]:
    """The likeliest to reach tablets comes first. An unplugged adapter may keep its address, and is left out."""
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    found = [
        (IPv4Address(ip.ip), ip.network_prefix, f"{adapter.nice_name}\n{ip.nice_name}")
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and ip.nice_name not in down
    ]
    found.sort(key=lambda each: _unlikeliness(*each))
    return [str(address) for address, _, _ in found if not (address.is_loopback or address.is_link_local)]


def _unlikeliness(address: IPv4Address, prefix: int, names: str) -> tuple[bool, ...]:
    alone = prefix > 30  # a tunnel's end, with no neighbours
    router = address.packed[-1] == 1  # of a network of this computer's own making
    return alone, bool(VIRTUAL.search(names)), router, not WIRELESS.search(names), not WIRED.search(names)


def own_name() -> str:
    """Windows, macOS and most Linux desktops answer to it on the local network, whatever their address."""
    return f"{socket.gethostname().lower().partition('.')[0]}.local"


def url_at(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def desk_url(settings: Settings, host: str, port: int) -> str:
    """Where the teacher may type her password."""
    if settings.public_url.startswith("https:"):
        return settings.public_url.rstrip("/")
    return url_at("localhost" if host in EVERYWHERE else host, port)


def tablet_urls(settings: Settings, host: str, port: int) -> list[str]:
    """Where tablets may reach a server that listens on this host and port, the likeliest first."""
    if settings.public_url:
        return [settings.public_url.rstrip("/")]
    hosts = (lan_addresses() or [LOOPBACK]) if host in EVERYWHERE else [host]
    return [url_at(each, port) for each in hosts]
