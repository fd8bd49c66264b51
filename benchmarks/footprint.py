"""How soon a new room serves, its memory when idle, and what a browser downloads for a table."""

import os
import shutil
import statistics
import tempfile
import time

import psutil
from playwright.sync_api import Request, sync_playwright

from tests.support.server import Server

STARTS = 5
IDLE_SECONDS = 3


def first_start() -> tuple[float, float]:
    """Seconds until the home page answers on a new database, and then the megabytes of all its processes."""
    with tempfile.TemporaryDirectory() as folder:
        server = Server(f"sqlite:///{folder}/room.db")
        started = time.perf_counter()
        with server:
            server.call("GET", "/").raise_for_status()
            seconds = time.perf_counter() - started
            time.sleep(IDLE_SECONDS)
            process = psutil.Process(server.process.pid)
            return seconds, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))) / 1e6


def table_download(server: Server, game: str, language: str) -> tuple[int, float]:
    """The requests and compressed kilobytes, headers included, from an empty cache to a playable card."""
    guest = server.guest()
    seats = ["me", *["easy"] * (3 if game == "hearts" else 1)]
    table = server.create_table(guest, game=game, seats=seats, seat_draw=False)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("DESTE_CHROMIUM") or shutil.which("chromium")
        )
        context = browser.new_context(locale=language)
        context.add_cookies([{"name": "deste_token", "value": guest.token, "url": server.url}])
        page = context.new_page()
        requests: list[Request] = []
        page.on("requestfinished", lambda request: requests.append(request))
        page.goto(f"{server.url}/t/{table}", wait_until="networkidle")
        page.wait_for_selector(".hand .playable")
        sizes = [request.sizes() for request in requests]
        browser.close()
    return len(sizes), sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) / 1000


def main() -> None:
    seconds, megabytes = zip(*(first_start() for _ in range(STARTS)), strict=True)
    print(f"Serving {statistics.median(seconds):.2f} s after starting (the slowest of {STARTS}: {max(seconds):.2f} s)")
    print(f"Idle memory {max(megabytes):.0f} MB")
    with tempfile.TemporaryDirectory() as folder, Server(f"sqlite:///{folder}/room.db") as server:
        for game, language in (("pisti", "en"), ("hearts", "ru")):
            requests, kilobytes = table_download(server, game, language)
            print(f"A table of {game} in {language}: {kilobytes:.0f} KB in {requests} requests")


if __name__ == "__main__":
    main()
