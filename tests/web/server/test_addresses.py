"""Whose address a request counts against, and which of this computer's goes into an invitation."""

from ipaddress import ip_network

import ifaddr
import pytest

from deste.web.server.addresses import Addresses, local_network_address


@pytest.mark.parametrize(
    ("forwarded", "client"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("192.0.2.7:4711", "192.0.2.7"),
        ("198.51.100.1, 192.0.2.7:4711, 10.0.0.2:80", "192.0.2.7"),
        ("[2001:db8::7]:4711", "2001:db8::/64"),
        ("[2001:db8::7]", "2001:db8::/64"),
        ("2001:db8::7", "2001:db8::/64"),
        ("unknown", "10.0.0.1"),
        ("[]", "10.0.0.1"),
    ],
)
def test_a_forwarded_address_may_carry_a_port(forwarded, client):
    addresses = Addresses("0.0.0.0", 8000, trusted_proxies=(ip_network("10.0.0.0/8"),))
    assert addresses.client("10.0.0.1", [forwarded]) == client


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("Hyper-V Virtual Ethernet Adapter", "172.20.48.1"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "192.168.17.1"),
        ("TAP-Windows Adapter V9", "192.168.255.6"),
        ("bridge100", "192.168.64.1"),
        ("lxdbr0", "10.1.2.1"),
        ("ztks5abcde", "192.168.191.4"),
        ("never-heard-of", "192.168.122.1"),
    ],
)
def test_an_invitation_passes_over_virtual_adapters(monkeypatch, name, address):
    found = {name: address, "lo": "127.0.0.1", "Intel(R) Wi-Fi 6 AX201": "10.4.0.23"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in found.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert local_network_address() == "10.4.0.23"
