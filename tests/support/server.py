"""A real `deste serve` in a process of its own, and people to use it."""

import itertools
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import httpx

from tests.support.sockets import TableSocket

PASSWORD = "correct horse battery"
_numbers = itertools.count(1)


def wait_until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.02)
    return value


def deste(*args, stdin="", env=None):
    command = [sys.executable, "-m", "deste", *map(str, args)]
    return subprocess.run(
        command, input=stdin, capture_output=True, text=True, timeout=60, env=os.environ | (env or {})
    )


@dataclass
class Player:
    id: str
    name: str
    token: str
    password: str | None = None


class Server:
    def __init__(self, database_url, *flags, rate_limits=False, module="deste", env=None):
        self._env = {"DESTE_NO_WARM_UP": "1", "DESTE_REVIEW_CPU": "0"} | (env or {})
        self._module = module
        self.database_url = database_url
        self.flags = [*flags] if rate_limits else [*flags, "--no-rate-limits"]
        self.port = 0
        self.process = None
        self._folder = tempfile.TemporaryDirectory()
        self._output = Path(self._folder.name) / "output"
        self._http = httpx.Client(timeout=60, trust_env=False, verify=False)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()
        output = self.output
        self._http.close()
        self._folder.cleanup()
        assert '_fault"' not in output, output
        assert "Traceback" not in output, output

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        return self._output.read_text(encoding="utf-8") if self._output.exists() else ""

    def launch(self):
        self._seen = len(self.output)
        command = [
            sys.executable,
            "-m",
            self._module,
            "serve",
            "--port",
            str(self.port),
            "--database",
            self.database_url,
        ]
        with self._output.open("a") as output:
            self.process = subprocess.Popen(
                [*command, *self.flags], stdout=output, stderr=output, env=os.environ | self._env
            )

    def wait_until_serving(self):
        wait_until(lambda: '"started"' in self.output[self._seen :] or self.process.poll() is not None, 60)
        assert self.process.poll() is None, self.output
        self.port = int(re.search(r"running at http://[\d.]+:(\d+)", self.output[self._seen :])[1])
        assert self.call("GET", "/healthz").status_code == 200
        return self

    def start(self):
        """On the same port, if it has run before."""
        self.launch()
        return self.wait_until_serving()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        return self.process.wait(20)

    def call(self, method, path, player=None, body=None, headers=None, **options):
        """Never with a cookie, unless the headers bring one."""
        headers = ({"Authorization": f"Bearer {player.token}"} if player else {}) | (headers or {})
        request = httpx.Request(
            method, self.url + path, json=body, headers=headers | {"Connection": "close"}, **options
        )
        request.extensions["timeout"] = httpx.Timeout(90).as_dict()
        return self._http.send(request)

    def ok(self, method, path, player=None, body=None, **options):
        response = self.call(method, path, player, body, **options)
        assert response.is_success, f"{response.status_code} {response.text}"
        return response.json() if response.content else None

    def refused(self, method, path, player=None, body=None, **options):
        response = self.call(method, path, player, body, **options)
        assert response.is_error, f"{response.status_code} {response.text}"
        return response.status_code, response.json()["error"]["code"]

    def _player(self, path, body, current=None):
        answer = self.ok("POST", path, current, body)
        return Player(answer["player"]["id"], answer["player"]["name"], answer["token"], body.get("password"))

    def guest(self, name=None):
        return self._player("/api/guests", {"name": name} if name else {})

    def account(self, name=None, password=PASSWORD, guest=None):
        return self._player("/api/accounts", {"name": name or f"player {next(_numbers)}", "password": password}, guest)

    def sign_in(self, name, password=PASSWORD):
        return self._player("/api/sessions", {"name": name, "password": password})

    def admin(self, name=None):
        name = name or f"keeper {next(_numbers)}"
        done = deste("admin", name, "--database", self.database_url, "--password-stdin", stdin=PASSWORD + "\n")
        assert done.returncode == 0, done.stderr
        return self.sign_in(name)

    def rating(self, player, pool="pisti"):
        return self.ok("GET", f"/api/players/{player.name}")["ratings"][pool]

    def create_table(self, player, **body):
        """Returns its id."""
        return self.ok("POST", "/api/tables", player, {"game": "pisti", "pace": "instant"} | body)["id"]

    def join(self, table, player, seat=None):
        return self.ok("POST", f"/api/tables/{table}/seats", player, {"seat": seat})["seat"]

    def socket(self, table, player=None, social=False, headers=None):
        headers = ({"Authorization": f"Bearer {player.token}"} if player else {}) | (headers or {})
        return TableSocket(f"ws://127.0.0.1:{self.port}/api/tables/{table}/socket{'?social=1' * social}", headers)

    def start_match(self, *players, social=False, **body):
        """A table of these players with play begun, and their sockets in order of seat."""
        table = self.create_table(players[0], **{"seat_draw": False} | body)
        for player in players[1:]:
            self.join(table, player)
        sockets = [self.socket(table, player, social) for player in players]
        for socket in sockets:
            socket.send(type="ready")
        for socket in sockets:
            socket.until(lambda state: state["status"] == "playing")
        return table, sorted(sockets, key=lambda socket: socket.state["seat"])
