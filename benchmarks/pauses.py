"""How long a player who never hesitates waits in one hand of Hearts against bots, at each speed, in a browser."""

import argparse
import os
import shutil
import statistics
import tempfile

from playwright.sync_api import Browser, sync_playwright

from tests.support.pure_table import PureTable
from tests.support.server import Server

#: `instant` has no pauses, and so shows what the machine itself takes.
PACES = ("normal", "fast", "rapid", "instant")
SEATS = ["me", "normal", "normal", "normal"]
#: Plays from one hand's pass to the next one's, each card in the frame that offers it. It does not use Finish the hand.
PLAY_A_HAND = """async (skipping) => {
    const $ = (selector) => document.querySelector(selector);
    const frame = () => new Promise(requestAnimationFrame);
    while (!$("#pass")) await frame();
    const started = performance.now();
    for (const card of [...document.querySelectorAll(".hand .card")].slice(0, 3)) card.click();
    $("#pass").click();
    const tricks = [];
    let wholeSince = 0;
    while ((await frame(), !$("#pass"))) {
        const whole = document.querySelectorAll("#middle .card").length === 4;
        if (wholeSince && !whole) tricks.push(performance.now() - wholeSince);
        wholeSince = whole ? wholeSince || performance.now() : 0;
        ($(".hand .playable") ?? (skipping ? $(".cloth") : null))?.click();
    }
    return { seconds: (performance.now() - started) / 1000, tricks };
}"""


def planned_seconds(pace: str) -> float:
    """The pauses that the table's rules put in a hand, with no time for the machine's own work."""
    pure = PureTable(1, game="hearts", seats=SEATS, seat_draw=False, turn_seconds=0, pace=pace)
    while pure.table.match.decks_used == 1:
        if pure.due:
            pure.wait()
        else:
            pure.now = max(pure.now, pure.table.since)
            pure.play()
    return float(pure.table.since) / 1000


def play_hand(browser: Browser, server: Server, pace: str, skipping: bool) -> tuple[float, float]:
    """The seconds of waiting, and how many milliseconds a whole trick usually lies on the table."""
    player = server.guest()
    table = server.create_table(player, game="hearts", seats=SEATS, seat_draw=False, turn_seconds=0, pace=pace)
    with browser.new_context(viewport={"width": 360, "height": 640}) as context:
        context.add_cookies([{"name": "deste_token", "value": player.token, "url": server.url}])
        page = context.new_page()
        page.goto(f"{server.url}/t/{table}")
        hand = page.evaluate(PLAY_A_HAND, skipping)
    return hand["seconds"], statistics.median(hand["tricks"] or [0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=3)
    parser.add_argument("--paces", nargs="+", choices=PACES, default=PACES)
    options = parser.parse_args()
    path = os.environ.get("DESTE_CHROMIUM") or shutil.which("chromium")
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(f"sqlite:///{folder}/room.db") as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=path, args=["--no-proxy-server", "--disable-gpu"])
        for pace in options.paces:
            hands = [play_hand(browser, server, pace, False) for _ in range(options.hands)]
            seconds, trick_ms = map(statistics.median, zip(*hands, strict=True))
            skipped, _ = play_hand(browser, server, pace, True)
            print(
                f"{pace:7} {planned_seconds(pace):4.1f} s planned, {seconds:4.1f} s waited;"
                f" a trick in view for {trick_ms:.0f} ms; {skipped:.1f} s when every rest is skipped",
                flush=True,
            )


if __name__ == "__main__":
    main()
