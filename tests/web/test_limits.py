from ipaddress import ip_network
from types import SimpleNamespace

import ifaddr
import pytest

from deste.errors import Refusal
from deste.runtime import limits
from deste.web.server.addresses import Addresses
from tests.support.server import PASSWORD, Server
from tests.support.sockets import play


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('room')}/room.db", rate_limits=True) as running:
        yield running


def test_a_bucket_allows_its_burst_and_then_its_rate(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: clock.now))
    buckets, limit = limits.Limits(True), limits.Limit("test", 3, 6)
    for clock.now, allowed in ((0, 3), (9, 0), (10, 1), (1000, 3)):
        for _ in range(allowed):
            buckets.spend(limit, "ana")
        with pytest.raises(Refusal):
            buckets.spend(limit, "ana")
    buckets.spend(limit, "bek")


def test_a_class_at_one_address_can_all_play_at_full_speed(strict):
    for _ in range(40):
        strict.start_match(strict.guest(), seats=["me", "easy"])
    _, (socket,) = strict.start_match(
        strict.guest(), game="hearts", seats=["me", "easy", "easy", "easy"], rules={"target": 150}
    )
    assert play(socket)["turn"] > limits.MESSAGES.burst


def test_wrong_passwords_are_slowed_however_the_name_is_written(strict):
    strict.account("Işık")
    for _ in range(8):
        strict.sign_in("Işık")
    names = ["Işık", "IŞIK", "ışık", " işik", "IŞık", "ışıK"]
    statuses = [strict.refused("POST", "/api/sessions", body={"name": name, "password": "guess"})[0] for name in names]
    assert statuses == [401] * 5 + [429]
    right = strict.call("POST", "/api/sessions", body={"name": "Işık", "password": PASSWORD})
    assert (right.status_code, "retry-after" in right.headers) == (429, True)


def test_tables_sockets_messages_and_chat_have_limits(strict):
    ana = strict.guest()
    table, *_ = [strict.create_table(ana) for _ in range(limits.TABLES.burst)]
    assert 429 in [strict.call("POST", "/api/tables", ana, {"game": "pisti"}).status_code for _ in range(3)]
    talker, flooder, *_ = [strict.socket(table, ana) for _ in range(limits.SOCKETS_OF_PLAYER)]
    assert strict.socket(table, ana).close_code() == 1013
    for _ in range(2 * limits.CHAT.burst):
        talker.send(type="chat", phrase="hello")
    assert set(talker.errors()) == {"rate_limited"}
    for _ in range(3 * limits.MESSAGES.burst):
        flooder.send(type="back")
    refusal = flooder.next("error")
    assert (refusal["code"], refusal["about"]) == ("rate_limited", "back")


def test_sign_ups_have_a_limit_that_a_forwarded_address_does_not_dodge(strict):
    def sign_up(number):
        return strict.call("POST", "/api/guests", headers={"X-Forwarded-For": f"192.0.2.{number % 250}"}).status_code

    assert 429 in map(sign_up, range(2 * limits.GUESTS.burst))


def test_a_forwarded_address_counts_only_from_a_trusted_proxy():
    addresses = Addresses("127.0.0.1", 8000, trusted_proxies=(ip_network("127.0.0.1"),))
    assert addresses.client("127.0.0.1", ["192.0.2.1, 192.0.2.2", "127.0.0.1"]) == "192.0.2.2"
    assert addresses.client("192.0.2.9", ["192.0.2.1"]) == "192.0.2.9"
    assert addresses.client("127.0.0.1", ["nonsense"]) == "127.0.0.1"
    assert addresses.client("::ffff:127.0.0.1", ["2001:db8::1"]) == "2001:db8::/64"


def test_an_invitation_uses_the_public_url_or_else_the_local_network(monkeypatch):
    adapters = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20", "eth0": "169.254.3.3"}
    fakes = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: fakes)
    for addresses, base, loopback in (
        (Addresses("0.0.0.0", 8000), "http://192.168.1.20:8000", False),
        (Addresses("127.0.0.1", 8000), "http://127.0.0.1:8000", True),
        (Addresses("127.0.0.1", 8000, "https://cards.example.org"), "https://cards.example.org", False),
    ):
        assert (addresses.table_url("abc"), addresses.loopback_only) == (f"{base}/t/abc", loopback)
