"""What goes wrong on the command line gets one clear line."""

import socket

import pytest

from tests.support.postgres import free_port
from tests.support.server import Server, deste


def one_line(done):
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1), done.stderr
    return done.stderr


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        done = deste("serve", env={"DESTE_PORT": port, "DESTE_DATABASE": f"sqlite:///{tmp_path}/room.db"})
    assert f"Port {port} is already in use" in one_line(done)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("sqlite:///{folder}/notes.txt/room.db", "cannot be written"),
        ("sqlite:///{folder}", "not a file"),
        ("sqlite:///{folder}/notes.txt", "not a database"),
        ("room.db", "must be sqlite:///FILE or postgresql://"),
        ("postgresql://deste:hunter2@127.0.0.1:{port}/room", "cannot be opened"),
    ],
)
def test_a_database_that_cannot_be_used(tmp_path, url, cause):
    (notes := tmp_path / "notes.txt").write_text("Not a database. " * 100)
    line = one_line(deste("serve", "--port", 0, "--database", url.format(folder=tmp_path, port=free_port())))
    assert cause in line
    assert "hunter2" not in line
    assert notes.read_text() == "Not a database. " * 100


@pytest.mark.parametrize(
    "flags",
    [
        *(
            ("--public-url", url)
            for url in ("cards.example.org", "https://example.org/admin", "https://example.org/a b")
        ),
        ("--trusted-proxy", "nginx"),
    ],
)
def test_a_bad_flag(tmp_path, flags):
    assert flags[0] in one_line(deste("serve", "--port", 0, "--database", f"sqlite:///{tmp_path}/room.db", *flags))


def test_a_second_server_on_one_file(server):
    assert "Another Deste server" in one_line(deste("serve", "--port", 0, "--database", server.database_url))
    assert server.guest()


def test_admin_promotes_an_account_while_the_room_runs(server):
    player, flags = server.account("Işıl"), ("--database", server.database_url, "--password-stdin")
    assert "8 to 256" in one_line(deste("admin", "Işıl", *flags, stdin="short\n"))
    assert deste("admin", "IŞIL", *flags, stdin=" yeni şifre \r\n").stdout == "Işıl is an administrator.\n"
    assert server.ok("GET", "/api/me", player)["player"] is None
    assert server.ok("GET", "/api/me", server.sign_in("Işıl", " yeni şifre "))["player"]["admin"]


def test_backup_and_copy_never_invent_or_overwrite_a_room(server, tmp_path):
    missing = f"sqlite:///{tmp_path}/missing.db"
    assert "no database" in one_line(deste("backup", tmp_path / "copy.db", "--database", missing))
    assert "no database" in one_line(deste("copy", missing, f"sqlite:///{tmp_path}/copy.db"))
    own = server.database_url.removeprefix("sqlite:///")
    assert "own database" in one_line(deste("backup", own, "--database", server.database_url))
    assert "cannot be written" in one_line(
        deste("backup", tmp_path / "no/folder.db", "--database", server.database_url)
    )
    assert list(tmp_path.iterdir()) == []


def test_invitations_use_the_public_url(tmp_path):
    with Server(f"sqlite:///{tmp_path}/room.db", "--public-url", "HTTPS://Cards.example.org:443/") as server:
        table = server.ok("POST", "/api/tables", server.guest(), {"game": "hearts"})
        assert table["url"] == f"https://cards.example.org/t/{table['id']}"
        assert server.call("GET", f"/api/tables/{table['id']}/qr.svg").headers["content-type"] == "image/svg+xml"
