"""The system's Firefox and WebKit. Playwright drives only its own builds of those, which are not what players have."""

import json
import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress

import httpx

from tests.support.server import wait_until

FIREFOX_SETTINGS = {
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "ui.prefersReducedMotion": 1,
}


class Browser:
    """`send` takes a WebDriver command by its name in Firefox and its path in WebKit."""

    def __init__(self, send):
        self.send = send

    def visit(self, url):
        self.send("Navigate", "url", {"url": url})

    def run(self, function, *args):
        script = {"script": f"return ({function})(...arguments)", "args": args}
        return self.send("ExecuteScript", "execute/sync", script)

    def wait_for(self, function, *args):
        return wait_until(lambda: self.run(function, *args), 60)

    def click(self, x, y):
        steps = [
            {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}, "actions": steps}
        self.send("PerformActions", "actions", {"actions": [mouse]})


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def _running(command, port, folder, **environment):
    """Gives a connection to the port once the program listens, and afterwards ends all that it started."""
    log = folder / "output"
    with log.open("w") as output:
        environment = os.environ | {"HOME": str(folder)} | environment
        process = subprocess.Popen(command, stdout=output, stderr=output, env=environment, start_new_session=True)

    def connect():
        assert process.poll() is None, log.read_text()
        with suppress(ConnectionError):
            return socket.create_connection(("127.0.0.1", port), timeout=120)

    try:
        with wait_until(connect, 120) as connection:
            yield connection
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        process.wait()


@contextmanager
def firefox(folder):
    """Driven through Marionette, which every Firefox has built in, old ones too."""
    program = os.environ.get("DESTE_FIREFOX") or shutil.which("firefox-esr") or "firefox"
    port = _free_port()
    settings = FIREFOX_SETTINGS | {"marionette.port": port}
    (folder / "user.js").write_text("".join(f"user_pref({json.dumps(pair)[1:-1]});\n" for pair in settings.items()))
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", folder]
    with _running(command, port, folder) as connection, connection.makefile("rb") as stream:

        def receive():
            length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
            return json.loads(stream.read(int(length)))

        def send(name, _path, parameters):
            message = json.dumps([0, 1, f"WebDriver:{name}", parameters])
            connection.sendall(f"{len(message)}:{message}".encode())
            *_, error, answer = receive()
            assert not error, error
            return answer and answer.get("value")

        receive()
        send("NewSession", None, {})
        yield Browser(send)


@contextmanager
def webkit(folder):
    """WebKitGTK, which shares its engine with Safari. It needs a screen, so it gets a virtual one."""
    port = _free_port()
    command = ["xvfb-run", "--auto-servernum", "dbus-run-session", "WebKitWebDriver", f"--port={port}"]
    with (
        _running(command, port, folder, WEBKIT_DISABLE_COMPOSITING_MODE="1", no_proxy="127.0.0.1"),
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as client,
    ):

        def post(path, parameters):
            response = client.post(path, json=parameters)
            assert response.is_success, response.text
            return response.json()["value"]

        session = post("/session", {"capabilities": {}})["sessionId"]
        yield Browser(lambda _name, path, parameters: post(f"/session/{session}/{path}", parameters))
