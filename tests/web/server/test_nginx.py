"""The room behind a real nginx with TLS, configured by the file in deploy/."""

import re
import socket
import ssl
import subprocess
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from deste.runtime import limits
from tests.support import sockets
from tests.support.postgres import free_port
from tests.support.server import PASSWORD, Server, wait_until

SITE = Path(__file__).parents[3] / "deploy" / "nginx.conf"
TEMPORARY_FILES = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@dataclass
class Proxy:
    server: Server
    url: str
    plain_url: str
    tls: ssl.SSLContext

    def browser(self, address="127.0.0.2"):
        transport = httpx.HTTPTransport(verify=self.tls, local_address=address)
        return httpx.Client(base_url=self.url, transport=transport, trust_env=False, timeout=60)

    def socket(self, table, browser, origin=None):
        headers = {"Cookie": f"deste_token={browser.cookies['deste_token']}", "Origin": origin or self.url}
        return sockets.TableSocket(f"wss{self.url.removeprefix('https')}/api/tables/{table}/socket", headers)


def configure(folder, upstream, https, http):
    """Only the name, the ports and the certificate's folder change, and it listens on loopback alone."""
    site = re.sub(r" *listen \[::\].*\n", "", SITE.read_text())
    for old, new in {
        "127.0.0.1:8000": f"127.0.0.1:{upstream}",
        "listen 80;": f"listen 127.0.0.1:{http};",
        "listen 443 ": f"listen 127.0.0.1:{https} ",
        "/etc/letsencrypt/live/cards.example.org": str(folder),
        "cards.example.org": "127.0.0.1",
    }.items():
        assert old in site
        site = site.replace(old, new)
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in TEMPORARY_FILES)
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {paths}\n{site}}}"
    (folder / "nginx.conf").write_text(main)
    certificate = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=deste -keyout privkey.pem"
    names = "-out fullchain.pem -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(["openssl", *certificate.split(), *names.split()], cwd=folder, check=True, capture_output=True)


def listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    folder, https, http = tmp_path_factory.mktemp("nginx"), free_port(), free_port()
    url = f"https://127.0.0.1:{https}"
    flags = ("--public-url", url, "--trusted-proxy", "127.0.0.1")
    with (
        Server(f"sqlite:///{folder}/room.db", *flags, rate_limits=True) as server,
        pytest.MonkeyPatch.context() as patch,
    ):
        configure(folder, server.port, https, http)
        tls = ssl.create_default_context(cafile=folder / "fullchain.pem")
        patch.setattr(sockets, "connect", partial(sockets.connect, ssl=tls))
        with subprocess.Popen(["nginx", "-e", "stderr", "-c", folder / "nginx.conf"]) as nginx:
            try:
                wait_until(lambda: listening(https))
                yield Proxy(server, url, f"http://127.0.0.1:{http}", tls)
            finally:
                nginx.terminate()


def test_two_browsers_play_a_match_over_wss_with_a_secure_cookie(proxy):
    with proxy.browser() as host, proxy.browser("127.0.0.3") as friend:
        for browser in (host, friend):
            cookie = browser.post("/api/guests", json={}, headers={"Origin": proxy.url}).headers["set-cookie"]
            assert {"Secure", "HttpOnly"} <= set(cookie.split("; "))
        table = host.post("/api/tables", json={"game": "pisti", "pace": "instant"}).json()
        assert table["url"] == f"{proxy.url}/t/{table['id']}"
        page = friend.get(table["url"])
        assert page.status_code == 200
        assert "max-age" in page.headers["strict-transport-security"]
        assert friend.post(f"/api/tables/{table['id']}/seats").json() == {"seat": 1}
        seats = [proxy.socket(table["id"], browser) for browser in (host, friend)]
        for seat in seats:
            seat.send(type="ready")
        assert sockets.play(*seats)["status"] == "over"
        assert [seat.state["turn"] for seat in seats] == [24, 24]

        with pytest.raises(InvalidStatus, match="403"):
            proxy.socket(table["id"], host, origin="https://elsewhere.example")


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
