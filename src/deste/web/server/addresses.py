"""Where the room is and where a request comes from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from urllib.parse import urlsplit

import ifaddr

#: Linux and macOS give an adapter's short name, and Windows its description.
_VIRTUAL_ADAPTER = re.compile(
    r"^(docker|podman|cni|lx[cd]br|incus|br-|bridge|veth|virbr|vmnet|vbox|vnic|u?tun|tap|wg|zt|feth|ppp|ipsec)"
    r"|virtual|vmware|vpn|tunnel|wintun|tailscale|zerotier|hamachi|loopback|bluetooth",
    re.IGNORECASE,
)
#: Some proxies add the visitor's port: `192.0.2.7:4711` or `[2001:db8::7]:4711`.
_WITH_PORT = re.compile(r"(?:\[(.*)\]|([0-9.]+))(?::[0-9]+)?")


@dataclass(frozen=True)
class Addresses:
    host: str
    port: int
    public_url: str | None = None
    trusted_proxies: tuple[IPv4Network | IPv6Network, ...] = ()

    @cached_property
    def prefix(self) -> str:
        """The path that the room is served under, such as `/cards`, or nothing."""
        return urlsplit(self.public_url or "").path

    @cached_property
    def public_origin(self) -> str | None:
        return self.public_url and self.public_url.removesuffix(self.prefix)

    def without_prefix(self, path: str) -> str:
        """A proxy may have stripped it already. No route begins as it does, so there is no doubt which."""
        while self.prefix and (path.startswith("//") or f"{path}/".startswith(f"{self.prefix}/")):
            path = path[1:] if path.startswith("//") else path.removeprefix(self.prefix)
        return path or "/"

    @property
    def local_url(self) -> str:
        """For the person who started the server."""
        return self._url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host))

    @cached_property
    def invitation_base(self) -> str:
        """For a friend's phone."""
        if self.public_url:
            return self.public_url
        if self.host in ("0.0.0.0", "::") and (address := local_network_address()):
            return self._url(address)
        return self.local_url

    @property
    def loopback_only(self) -> bool:
        host = urlsplit(self.invitation_base).hostname or ""
        address = parse_address(host)
        return host == "localhost" or bool(address and address.is_loopback)

    def table_url(self, table_id: str) -> str:
        return f"{self.invitation_base}/t/{table_id}"

    def event_url(self, event_id: str) -> str:
        return f"{self.invitation_base}/e/{event_id}"

    def is_own_page(self, headers: Mapping[str, str]) -> bool:
        """False when a browser says that another site's page is asking. Programs send neither header."""
        origin = headers.get("origin")
        if origin is None:
            return headers.get("sec-fetch-site", "none") in ("none", "same-origin")
        return origin == self.public_origin or origin.partition("://")[2] == headers.get("host", "?").lower()

    def is_https(self, peer: str, headers: Mapping[str, str]) -> bool:
        if origin := headers.get("origin"):
            return origin.startswith("https:")
        forwarded = self.is_proxy(peer) and headers.get("x-forwarded-proto") == "https"
        return forwarded or (self.public_url or "").startswith("https:")

    def client(self, peer: str, forwarded_for: list[str]) -> str:
        """Whom limits count against: the last address that is not a trusted proxy's, or its /64 on IPv6."""
        if not self.trusted_proxies and ":" not in peer:
            return peer
        address = parse_address(peer)
        for hop in reversed(",".join(forwarded_for).split(",")):
            if not self._trusts(address) or (earlier := parse_address(hop.strip())) is None:
                break
            address = earlier
        if isinstance(address, IPv6Address):
            return str(IPv6Network((int(address), 64), strict=False))
        return str(address)

    def is_proxy(self, peer: str) -> bool:
        return self._trusts(parse_address(peer))

    def _trusts(self, address: IPv4Address | IPv6Address | None) -> bool:
        return address is not None and any(address in network for network in self.trusted_proxies)

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"


def parse_address(text: str) -> IPv4Address | IPv6Address | None:
    parts = _WITH_PORT.fullmatch(text)
    try:
        address = ip_address(parts[1] or parts[2] if parts else text)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def local_network_address() -> str | None:
    """The address that a phone on the same wifi most likely reaches, read from the network adapters."""
    found = [
        # In a network that a computer made for its own virtual machines it is number 1, as on wifi the router is.
        (
            ip.ip.endswith(".1") + bool(_VIRTUAL_ADAPTER.search(adapter.nice_name)),
            not ip.ip.startswith("192.168."),
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return min(found)[2] if found else None
