"""Noticing a proxy that is wrongly set up, and saying once in the log what to change."""

import logging
from collections.abc import Iterator, Mapping

from deste.web.server.addresses import Addresses, parse_address

logger = logging.getLogger(__name__)

_FORWARDING = ("x-forwarded-for", "x-real-ip", "forwarded")
_ADVICE = {
    "host": "A page at {origin} was refused as cross_site, because its request came with another Host. If that is "
    "this room's address, start Deste with it as --public-url, and have the proxy pass Host "
    "(nginx: proxy_set_header Host $http_host).",
    "public_url": "Visitors come by {origin}, but invitations lead to {local}. Start Deste with the room's public "
    "address as --public-url.",
    "prefix": "The proxy serves the room under a path. Put that path at the end of --public-url.",
    "untrusted": "Requests are forwarded by {peer}, so all visitors share that address's limits. If it is your proxy, "
    "start Deste with --trusted-proxy {peer}.",
    "forwarded_for": "The proxy at {peer} does not say who its visitors are, so they all share its limits. Have it set "
    "X-Forwarded-For (nginx: proxy_set_header X-Forwarded-For $remote_addr).",
    "cloudflare": "Requests come through Cloudflare, whose addresses are taken for the visitors'. Have your proxy take "
    "the address from CF-Connecting-IP, or add Cloudflare's networks to --trusted-proxy.",
    "upgrade": "A socket's request came without its Upgrade header, so no table can open. Have the proxy pass "
    "WebSockets (nginx: proxy_http_version 1.1, and the Upgrade and Connection lines of deploy/nginx.conf).",
}


class ProxyAdvice:
    def __init__(self, addresses: Addresses) -> None:
        self._addresses = addresses
        self._given: set[str] = set()

    def look_at(self, peer: str, headers: Mapping[str, str]) -> None:
        for problem in self._problems(peer, headers):
            if problem not in self._given:
                self._given.add(problem)
                known = {"peer": peer, "origin": headers.get("origin", "")[:100], "local": self._addresses.local_url}
                logger.warning("proxy_set_up", extra={"problem": problem, "advice": _ADVICE[problem].format_map(known)})

    def _problems(self, peer: str, headers: Mapping[str, str]) -> Iterator[str]:
        addresses, origin = self._addresses, headers.get("origin")
        # A browser that knows its page to be another site's says so, and that is no fault of a proxy.
        if origin and headers.get("sec-fetch-site", "same-origin") == "same-origin":
            own, right_host = addresses.is_own_page(headers), (addresses.public_origin or "").partition("://")[2]
            if not own and headers.get("host") != right_host:
                yield "host"
            if own and not addresses.public_url and addresses.loopback_only and not _is_local(origin):
                yield "public_url"
        if "sec-websocket-key" in headers and "upgrade" not in headers.get("connection", "").lower():
            yield "upgrade"
        if headers.get("x-forwarded-prefix", "").strip("/") and not addresses.prefix:
            yield "prefix"
        if addresses.trusted_proxies and addresses.is_proxy(peer):
            if origin and "x-forwarded-for" not in headers:
                yield "forwarded_for"
        # From the open internet, such a header is only a visitor's own claim.
        elif any(name in headers for name in _FORWARDING) and (address := parse_address(peer)) and address.is_private:
            yield "untrusted"
        visitor = headers.get("cf-connecting-ip")
        if visitor and addresses.client(visitor, []) != addresses.client(peer, [headers.get("x-forwarded-for", "")]):
            yield "cloudflare"


def _is_local(origin: str) -> bool:
    return origin.partition("://")[2].startswith(("localhost", "127.", "[::1]"))
