"""Each way of setting a proxy up wrongly is named, and a right one is left alone."""

from ipaddress import ip_network

import pytest

from deste.web.server.addresses import Addresses
from deste.web.server.proxy_advice import ProxyAdvice

PUBLIC, TRUSTED = "https://cards.example.org", (ip_network("127.0.0.1"),)
RIGHT = {"origin": PUBLIC, "host": "cards.example.org", "x-forwarded-for": "192.0.2.7"}


@pytest.mark.parametrize(
    ("public", "trusted", "changes", "problems"),
    [
        (PUBLIC, TRUSTED, {}, []),
        (PUBLIC, TRUSTED, {"host": "127.0.0.1:8000"}, []),
        (PUBLIC, TRUSTED, {"origin": "https://elsewhere.example", "sec-fetch-site": "cross-site"}, []),
        (PUBLIC, TRUSTED, {"cf-connecting-ip": "192.0.2.7"}, []),
        (None, (), {"origin": "http://localhost:8000", "host": "localhost:8000", "x-forwarded-for": None}, []),
        (None, TRUSTED, {"host": "127.0.0.1:8000"}, ["host"]),
        (None, TRUSTED, {}, ["public_url"]),
        (PUBLIC, (), {}, ["untrusted"]),
        (PUBLIC, TRUSTED, {"x-forwarded-for": None}, ["forwarded_for"]),
        (PUBLIC, TRUSTED, {"x-forwarded-prefix": "/cards"}, ["prefix"]),
        (PUBLIC, TRUSTED, {"cf-connecting-ip": "198.51.100.9"}, ["cloudflare"]),
        (PUBLIC, TRUSTED, {"sec-websocket-key": "x", "connection": "close"}, ["upgrade"]),
    ],
)
def test_advice(caplog, public, trusted, changes, problems):
    advice = ProxyAdvice(Addresses("127.0.0.1", 8000, public, trusted))
    for _ in range(2):
        advice.look_at("127.0.0.1", {name: value for name, value in (RIGHT | changes).items() if value})
    assert [record.problem for record in caplog.records] == problems
