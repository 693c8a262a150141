"""Which address tablets are given, and what the teacher is told when they do not come."""

import mimetypes
from types import SimpleNamespace

import ifaddr
import psutil
import pytest

from inkcoach_school.settings import Settings
from inkcoach_server import app, network
from inkcoach_server.reach import Reach
from tests.support.school import School

# The driver's name, the connection's name, the address and its prefix.
WIFI = ("Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi", "192.168.1.20", 24)
WIRED = ("Realtek PCIe GbE Family Controller", "Ethernet 2", "10.4.0.31", 16)
NOT_FOR_TABLETS = [
    ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL (Hyper-V firewall))", "172.24.80.1", 20),
    ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 3", "192.168.56.1", 24),
    ("Microsoft Wi-Fi Direct Virtual Adapter #2", "Connexion au réseau local* 2", "192.168.137.1", 24),
    ("Cisco AnyConnect Secure Mobility Client Virtual Miniport Adapter", "Ethernet 4", "10.200.3.9", 20),
    ("TAP-Windows Adapter V9", "Ethernet 5", "10.8.0.6", 24),
    ("PANGP Virtual Ethernet Adapter Secure", "Ethernet 6", "10.9.0.7", 32),
    ("Académie", "Académie", "10.77.0.4", 32),  # Windows' own VPN has whatever name she gave it
    *((name, name, "10.6.0.5", 24) for name in ("utun3", "bridge100", "docker0", "wg0", "tailscale0", "virbr0")),
]


@pytest.fixture
def plug(monkeypatch):
    def plug(*adapters, down=()):
        found = [ifaddr.Adapter(name, driver, [ifaddr.IP(ip, prefix, name)]) for driver, name, ip, prefix in adapters]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(down, SimpleNamespace(isup=False)))

    return plug


@pytest.mark.parametrize("real", [WIFI, WIRED, ("en0", "en0", "172.20.10.2", 28), ("wlp2s0", "wlp2s0", "10.0.0.9", 8)])
def test_a_real_adapter_comes_before_any_other(plug, real):
    plug(*NOT_FOR_TABLETS, real)
    assert network.lan_addresses()[0] == real[2]


def test_wifi_comes_before_a_cable_unless_it_is_off(plug):
    plug(WIRED, WIFI, ("lo", "lo", "127.0.0.1", 8), ("Bluetooth", "Bluetooth", "169.254.3.3", 16))
    assert network.lan_addresses() == [WIFI[2], WIRED[2]]
    plug(WIRED, WIFI, down=["Wi-Fi"])
    assert network.lan_addresses() == [WIRED[2]]


def test_only_another_device_counts_as_reaching_the_laptop_and_only_at_todays_address(plug, tmp_path):
    def start():
        return Reach(Settings(data=str(tmp_path)), ("0.0.0.0", 8000))

    def seen(reach):
        return reach.look().address, reach.look().reached, reach.look().moved_from

    plug()
    reach = start()
    assert not reach.look().has_network
    plug(WIFI)
    reach.look()
    reach.note({"HTTP_HOST": "localhost:8000", "REMOTE_ADDR": "127.0.0.1"})
    reach.note({"HTTP_HOST": "192.168.1.20:8000", "REMOTE_ADDR": "192.168.1.20"})
    assert seen(reach) == ("192.168.1.20:8000", False, None)
    reach.note({"HTTP_HOST": "laptop.local:8000", "REMOTE_ADDR": "192.168.1.77"})
    assert seen(reach) == ("192.168.1.20:8000", True, None)
    assert seen(start()) == ("192.168.1.20:8000", False, None)
    plug(WIRED)
    assert seen(reach) == seen(start()) == ("10.4.0.31:8000", False, "192.168.1.20:8000")
    reach.note({"HTTP_HOST": "10.4.0.31:8000", "REMOTE_ADDR": "10.4.0.77"})
    assert seen(reach) == ("10.4.0.31:8000", True, "192.168.1.20:8000")
    assert seen(start()) == ("10.4.0.31:8000", False, None)


def test_a_files_type_does_not_depend_on_the_registry(tmp_path):
    school = School(tmp_path)
    files = {path.suffix: path for path in (app.PACKAGE / "static").rglob("*.*") if path.suffix != ".LICENSE"}
    for ending in files:
        mimetypes.add_type("text/plain", ending)
    client = app.create_app(school.settings, school.records, ("127.0.0.1", 0)).test_client()
    served = {end: client.get(f"/{path.relative_to(app.PACKAGE).as_posix()}").mimetype for end, path in files.items()}
    assert served[".js"] == "text/javascript"
    assert "text/plain" not in served.values()
