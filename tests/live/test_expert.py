"""The expert at a live table: its worker, hints and reviews."""

import re

import psutil

from tests.support.server import wait_until
from tests.support.sockets import play


def fallbacks(server, admin):
    return float(re.search(r"^deste_bot_fallbacks_total (\S+)", server.call("GET", "/metrics", admin).text, re.M)[1])


def warm_worker(server):
    """A hint waits for the compiler, where a bot's move would not."""
    guest = server.guest()
    table, _ = server.start_match(guest, seats=["me", "easy"], turn_seconds=0)
    wait_until(lambda: server.call("POST", f"/api/tables/{table}/hint", guest).is_success, 300)
    return psutil.Process(server.process.pid).children()[0]


def test_a_cheaper_level_moves_while_the_worker_is_cold_or_frozen(server):
    admin = server.admin()
    assert psutil.Process(server.process.pid).children() == []
    assert play(*server.start_match(server.guest(), seats=["me", "expert"])[1])["status"] == "over"
    assert fallbacks(server, admin) > 0

    worker, before = warm_worker(server), fallbacks(server, admin)
    assert worker.nice() > psutil.Process(server.process.pid).nice()
    assert not any("numba" in mapped.path for mapped in psutil.Process(server.process.pid).memory_maps())
    worker.suspend()
    _, (socket,) = server.start_match(server.guest(), seats=["expert", "me"])
    assert socket.until(lambda state: state["view"]["legal"])["view"]["last"]["seat"] == 0
    assert fallbacks(server, admin) == before + 1
    worker.kill()
    assert warm_worker(server).pid != worker.pid


def test_a_hint_exists_only_against_the_computer(server):
    warm_worker(server)
    ana = server.guest()
    table, (socket,) = server.start_match(ana, seats=["me", "easy"])
    hint = server.ok("POST", f"/api/tables/{table}/hint", ana)
    assert (hint["action"] in socket.state["view"]["legal"], socket.state["table"]["hint"]) == (True, True)
    assert server.refused("POST", f"/api/tables/{table}/hint", server.guest()) == (403, "not_seated")
    table, (socket, _) = server.start_match(ana, server.guest())
    assert not socket.state["table"]["hint"]
    assert server.refused("POST", f"/api/tables/{table}/hint", ana) == (403, "no_hints")


def test_a_review_is_made_on_request_and_kept_and_the_worker_dies_with_the_server(server):
    worker = warm_worker(server)
    table, sockets = server.start_match(server.guest(), seats=["me", "easy"])
    play(*sockets)
    path = f"/api/tables/{table}/reviews/0"
    assert server.ok("GET", path)["status"] == "none"
    assert server.ok("POST", path)["status"] == "queued"
    wait_until(lambda: server.ok("GET", path)["status"] == "done", 120)
    review = server.ok("GET", path)
    assert review["done"] == review["total"] == len(review["review"]["choices"]) > 0
    server.kill()
    wait_until(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
    server.start()
    assert server.ok("POST", path) == review
    assert server.refused("GET", f"/api/tables/{table}/reviews/2") == (422, "unknown_seat")
