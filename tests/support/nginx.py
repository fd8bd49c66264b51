"""A real nginx in a temporary folder."""

import socket
import subprocess
from contextlib import contextmanager, suppress

from tests.support.server import wait_until

TEMPORARY_FILES = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def _listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@contextmanager
def nginx(folder, site, port):
    paths = "".join(f"{kind}_temp_path {folder}/{kind};" for kind in TEMPORARY_FILES)
    main = f"daemon off; master_process off; pid {folder}/pid; events {{}} http {{ access_log off; {paths}\n{site}}}"
    (folder / "nginx.conf").write_text(main)
    command = ["nginx", "-e", "stderr", "-c", folder / "nginx.conf"]
    checked = subprocess.run([*command, "-t"], capture_output=True, text=True)
    assert (checked.returncode, "[warn]" in checked.stderr) == (0, False), checked.stderr
    with subprocess.Popen(command) as process:
        try:
            wait_until(lambda: _listening(port))
            yield
        finally:
            process.terminate()
