"""This computer's addresses, read from its interfaces: no connection is opened to find them."""

from ipaddress import ip_address

import ifaddr

from inkcoach_school.settings import Settings

EVERYWHERE = ("0.0.0.0", "::", "")
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tailscale")


def lan_addresses() -> list[str]:
    """The likeliest to reach tablets comes first."""
    adapters = sorted(ifaddr.get_adapters(), key=lambda adapter: adapter.name.startswith(VIRTUAL_ADAPTERS))
    found = [ip_address(ip.ip) for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str)]
    return [str(address) for address in found if not (address.is_loopback or address.is_link_local)]


def url_at(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def tablet_url(settings: Settings, host: str, port: int) -> str:
    """Where tablets reach a server that listens on this host and port."""
    if settings.public_url:
        return settings.public_url.rstrip("/")
    if host in EVERYWHERE:
        host = next(iter(lan_addresses()), "127.0.0.1")
    return url_at(host, port)
