"""The room behind a real nginx with TLS, configured by the file in deploy/."""

import json
import re
import ssl
import subprocess
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from unittest.mock import patch

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from deste.runtime import limits
from tests.support import sockets
from tests.support.nginx import nginx
from tests.support.postgres import free_port
from tests.support.server import PASSWORD, Player, Server

SITE = Path(__file__).parents[3] / "deploy" / "nginx.conf"
SCRAPER = Player("", "", "a-token-for-prometheus")


@dataclass
class Proxy:
    server: Server
    origin: str
    plain_url: str
    tls: ssl.SSLContext
    prefix: str

    @property
    def url(self):
        return self.origin + self.prefix

    def browser(self, address="127.0.0.2"):
        transport = httpx.HTTPTransport(verify=self.tls, local_address=address)
        return httpx.Client(base_url=self.url, transport=transport, trust_env=False, timeout=60)

    def socket(self, table, browser, origin=None):
        cookie = browser.build_request("GET", f"/api/tables/{table}/socket").headers["cookie"]
        url = f"wss{self.url.removeprefix('https')}/api/tables/{table}/socket"
        with patch.object(sockets, "connect", partial(sockets.connect, ssl=self.tls)):
            return sockets.TableSocket(url, {"Cookie": cookie, "Origin": origin or self.origin})


@contextmanager
def behind_nginx(folder, database_url, prefix="", strips=False, servers=1):
    """Of the site's file, only what a host would edit changes, and it listens on loopback alone."""
    https, http = free_port(), free_port()
    origin = f"https://127.0.0.1:{https}"
    flags = ("--public-url", f"{origin}{prefix}/", "--trusted-proxy", "127.0.0.1", "--metrics-token", SCRAPER.token)
    with ExitStack() as stack:
        rooms = [stack.enter_context(Server(database_url, *flags, rate_limits=True)) for _ in range(servers)]
        site = re.sub(r" *listen \[::\].*\n", "", SITE.read_text())
        for old, new in {
            "127.0.0.1:8000": " fail_timeout=2s; server ".join(f"127.0.0.1:{room.port}" for room in rooms),
            "listen 80;": f"listen 127.0.0.1:{http};",
            "listen 443 ": f"listen 127.0.0.1:{https} ",
            "/etc/letsencrypt/live/cards.example.org": str(folder),
            "cards.example.org": "127.0.0.1",
            "location / {": f"location {prefix}/ {{",
            "http://deste;": "http://deste/;" if strips else "http://deste;",
        }.items():
            assert old in site
            site = site.replace(old, new)
        key = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=deste -keyout privkey.pem"
        names = "-out fullchain.pem -addext subjectAltName=IP:127.0.0.1"
        subprocess.run(["openssl", *key.split(), *names.split()], cwd=folder, check=True, capture_output=True)
        tls = ssl.create_default_context(cafile=folder / "fullchain.pem")
        # The client reads on one thread and writes on another, which can stall on TLS 1.3's session tickets.
        tls.maximum_version = ssl.TLSVersion.TLSv1_2
        stack.enter_context(nginx(folder, site, https))
        yield Proxy(rooms[0], origin, f"http://127.0.0.1:{http}", tls, prefix), rooms


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("nginx")
    with behind_nginx(folder, f"sqlite:///{folder}/room.db") as (running, _):
        yield running


def seated(proxy, host, friend):
    table = host.post("/api/tables", json={"game": "pisti", "pace": "instant"}).json()
    assert table["url"] == f"{proxy.url}/t/{table['id']}"
    assert friend.post(f"/api/tables/{table['id']}/seats").json() == {"seat": 1}
    seats = [proxy.socket(table["id"], browser) for browser in (host, friend)]
    for seat in seats:
        seat.send(type="ready")
    return table["id"], seats


def play_a_match(proxy):
    with proxy.browser() as host, proxy.browser("127.0.0.3") as friend:
        for browser in (host, friend):
            cookie = browser.post("/api/guests", json={}, headers={"Origin": proxy.origin}).headers["set-cookie"]
            assert {"Secure", "HttpOnly", f"Path={proxy.prefix or '/'}"} <= set(cookie.split("; "))
        table, seats = seated(proxy, host, friend)
        assert sockets.play(*seats)["status"] == "over"
        assert [seat.state["turn"] for seat in seats] == [24, 24]
        with pytest.raises(InvalidStatus, match="403"):
            proxy.socket(table, host, origin="https://elsewhere.example")
        for path in ("/api/me", f"{proxy.prefix * 2}/api/me"):
            assert host.get(path, headers={"Origin": "https://elsewhere.example"}).json()["player"] is None

        for path in ("/", f"/t/{table}", f"/replay/{table}", "/account", "/players", "/rules/pisti", "/nowhere"):
            page = friend.get(path)
            assert page.status_code == (404 if path == "/nowhere" else 200)
            assert "max-age" in page.headers["strict-transport-security"]
            links = re.findall(r'(?:href|src|action)="(/[^"]*)', page.text)
            assert links
            assert [link for link in links if not link.startswith(f"{proxy.prefix}/")] == []
        assert {friend.get(proxy.origin + link).status_code for link in links if "/static/" in link} == {200}
        assert friend.get("/manifest.webmanifest").json()["scope"] == f"{proxy.prefix}/"
        assert friend.get("/service-worker.js").status_code == 200
        assert friend.get("/api/nowhere").json()["error"]["code"] == "not_found"


def test_two_browsers_play_a_match_over_wss_with_a_secure_cookie(proxy):
    play_a_match(proxy)
    assert "proxy_set_up" not in proxy.server.output


@pytest.mark.parametrize("strips", [False, True])
def test_and_under_a_path_whether_or_not_nginx_strips_it(tmp_path, strips):
    with behind_nginx(tmp_path, f"sqlite:///{tmp_path}/room.db", "/games/cards", strips) as (proxy, _):
        play_a_match(proxy)


def test_a_tables_players_meet_on_one_server_and_the_other_takes_over_when_it_dies(tmp_path, postgres):
    def sockets_on(room):
        return float(re.search(r"^deste_sockets (.*)", room.call("GET", "/metrics", SCRAPER).text, re.M)[1])

    with (
        behind_nginx(tmp_path, postgres.new_database(), "/cards", servers=2) as (proxy, rooms),
        proxy.browser() as host,
        proxy.browser("127.0.0.3") as friend,
    ):
        for browser in (host, friend):
            browser.post("/api/guests")
        used = []
        while len(used) < 5 or len(set(used)) < 2:
            before = [sockets_on(room) for room in rooms]
            table, seats = seated(proxy, host, friend)
            sockets.play(*seats, moves=2)
            rise = [sockets_on(room) - count for room, count in zip(rooms, before, strict=True)]
            assert sorted(rise) == [0, 2]
            used.append(rise.index(2))
        rooms[used[-1]].kill()
        assert sockets.play(*(proxy.socket(table, browser) for browser in (host, friend)))["status"] == "over"


def test_behind_the_barest_proxy_the_log_says_once_what_to_change(tmp_path):
    port = free_port()
    origin = f"http://127.0.0.1:{port}"
    with Server(f"sqlite:///{tmp_path}/room.db") as server:
        site = f"server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {server.url}; }} }}"
        with nginx(tmp_path, site, port):
            for _ in range(3):
                assert (
                    httpx.post(f"{origin}/api/guests", headers={"Origin": origin}, trust_env=False).status_code == 403
                )
                with pytest.raises(InvalidStatus):
                    sockets.TableSocket(f"ws://127.0.0.1:{port}/api/tables/AAAAAAAAAAAA/socket", {})
        lines = [json.loads(line) for line in server.output.splitlines() if "proxy_set_up" in line]
    assert [line["problem"] for line in lines] == ["host", "upgrade"]
    assert "--public-url" in lines[0]["advice"]


def test_plain_http_leads_to_https(proxy):
    response = httpx.get(f"{proxy.plain_url}/rules/pisti", trust_env=False)
    assert (response.status_code, response.headers["location"]) == (301, "https://127.0.0.1/rules/pisti")


def test_a_forwarded_address_is_believed_only_from_the_proxy(proxy):
    name = proxy.server.account().name

    def sign_in(browser, password, base="", **headers):
        return browser.post(f"{base}/api/sessions", json={"name": name, "password": password}, headers=headers)

    with proxy.browser("127.0.0.4") as guesser, proxy.browser("127.0.0.5") as owner:
        statuses = [sign_in(guesser, "not the password").status_code for _ in range(limits.WRONG_PASSWORDS.burst + 1)]
        assert statuses == [401] * limits.WRONG_PASSWORDS.burst + [429]
        claim = {"X-Forwarded-For": "127.0.0.6"}
        assert sign_in(guesser, PASSWORD, **claim).status_code == 429
        assert sign_in(guesser, PASSWORD, proxy.server.url, **claim).status_code == 429
        assert sign_in(owner, PASSWORD).status_code == 201
