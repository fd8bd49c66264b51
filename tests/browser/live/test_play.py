"""The table in the middle of a match: refusals, clocks, lost connections, hints, and small screens."""

import re

from playwright.sync_api import expect

from deste import Match
from deste.cards import CARDS
from deste.match import positions
from tests.support.server import wait_until
from tests.support.sockets import play
from tests.support.table_page import (
    PLAYABLE,
    cards_in,
    expect_status,
    next_step,
    open_table,
    take_step,
)
from tests.support.wire import Wire, wired_table

HEARTS = {"game": "hearts", "seats": ["me", *["easy"] * 3], "seat_draw": False}
PISTI = {"seats": ["me", "easy"]}


def test_hearts_fits_every_screen_and_explains_itself(new_page, server, check_accessibility):
    page, _ = open_table(new_page, server, {"color_scheme": "dark"}, **HEARTS)
    expect(page.locator("#middle")).to_have_text("Passing left")
    check_accessibility(page)

    page.get_by_role("button", name="Hint").click()
    expect(page.locator(".hand .hinted[aria-pressed=true]")).to_have_count(3, timeout=90_000)
    passed = cards_in(page, ".hand .selected")
    page.locator("#pass").click()
    assert next_step(page) == "play"
    assert len(cards_in(page, ".hand .fresh")) == 3
    assert not set(passed) & set(cards_in(page, ".hand .card"))

    while not cards_in(page, ".hand .barred"):
        take_step(page, "play")
        next_step(page)
    hand = cards_in(page, ".hand .card")
    page.locator(".hand .barred").first.click(force=True)
    expect(page.locator("#note")).to_contain_text(re.compile("follow suit|first trick|hearts are broken"))
    assert cards_in(page, ".hand .card") == hand
    take_step(page, "play")
    expect(page.locator(".last-trick .chip")).to_have_count(4)
    check_accessibility(page)

    for name in ("Score sheet", "Chat", "Menu"):
        page.get_by_role("button", name=name).click()
        check_accessibility(page)
        page.keyboard.press("Escape")


def test_a_card_moves_at_once_and_comes_back_if_refused_or_cut_off(new_page, server, check_accessibility):
    page, wire = wired_table(new_page, server, **PISTI)
    next_step(page)
    hand = cards_in(page, PLAYABLE)
    wire.go_dead()

    take_step(page, "play")
    assert cards_in(page, "#middle .card")[-1] == hand[0]
    assert cards_in(page, ".hand .card") == hand[1:]
    wire.say({"type": "error", "about": "act", "code": "database_unavailable", "message": "Try again."})
    expect(page.locator("#note")).to_have_text("Try again.")
    assert cards_in(page, PLAYABLE) == hand

    take_step(page, "play")
    wire.edit = lambda message: {"type": "lost"}
    wire.lines[-1].close()
    expect(page.locator("#connection")).to_be_visible()
    assert cards_in(page, ".hand .card") == hand
    check_accessibility(page)
    wire.edit = lambda message: message
    wire.lines[-1].close()
    expect(page.locator("#connection")).to_be_hidden()
    take_step(page, "play")
    expect(page.locator(PLAYABLE)).to_have_count(3)


def test_a_buried_jack_a_pisti_new_values_and_a_hand_end_are_acted_out(new_page, server, check_accessibility):
    page, wire = wired_table(new_page, server, go=False, rules={"target": 101}, seats=["me", "open"], pace="normal")
    page.emulate_media(reduced_motion="no-preference")
    page.goto(f"/t/{wire.table}")
    expect_status(page, "waiting")
    wire.go_dead()
    page.evaluate("""() => {
        window.shown = [];
        const words = (node) => node.dataset?.card ?? node.textContent;
        const observer = new MutationObserver((all) => shown.push(...all.flatMap((c) => [...c.addedNodes].map(words))));
        for (const part of document.querySelectorAll("#middle, #moment, #note")) {
            observer.observe(part, { childList: true });
        }
    }""")
    top = ["2H", "3H", "7C", "JS", "7D", "9C", "4H", "5H", "9D", "4S", "5S", "6S"]
    match = Match("pisti", {"target": 101}, seed=1, decks=[top + [card for card in CARDS if card not in top]])

    def tell_page(skipped=0):
        *_, position = positions(match.record())
        state = wire.state | {"status": "playing", "seq": wire.state["seq"] + 1 + skipped, "events": position.events}
        wire.say(
            state | {"view": match.view(0).to_dict(), "seats": [state["seats"][0], {"kind": "bot", "level": "easy"}]}
        )

    tell_page()
    next_step(page)
    assert [text for text in page.evaluate("shown") if text in CARDS] == ["JS", "7C"]
    for seat, card in enumerate(["7D", "9D", "9C"]):
        match.act(seat % 2, card)
        tell_page()
    expect(page.locator('#scores [data-seat="0"]')).to_contain_text("7 cards")
    expect(page.locator('#scores [data-seat="0"]')).to_contain_text("1 pişti")
    assert any(text.startswith("Pişti!") for text in page.evaluate("shown"))
    match.set_points({"pisti": 25})
    tell_page()
    expect(page.locator('#scores [data-seat="0"] .score')).to_have_text("26")
    assert any("changed the point values" in text for text in page.evaluate("shown"))

    while match.view(0).hand_number == 1:
        if match.view(0).hand_sizes == (0, 1):
            tell_page(skipped=43)
        match.act(match.to_act[0], match.view(match.to_act[0]).legal[0])
    tell_page()
    page.get_by_role("button", name="Continue").focus()
    assert page.locator("#summary tfoot td").all_text_contents() == list(map(str, match.scores)) * 2
    check_accessibility(page)
    page.keyboard.press("Enter")
    expect(page.locator("#summary")).to_be_hidden()
    expect(page.locator(".hand .card")).to_have_count(4)


def test_a_socket_that_died_in_a_sleep_is_replaced(new_page, server):
    page, wire = wired_table(new_page, server, go=False, **PISTI)
    page.clock.install()
    page.goto(f"/t/{wire.table}")
    next_step(page)
    wire.go_dead()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    page.clock.run_for(6000)
    wait_until(lambda: page.wait_for_timeout(20) or len(wire.lines) > 1)
    expect(page.locator("#connection")).to_be_hidden()
    take_step(page, "play")
    expect(page.locator(PLAYABLE)).to_have_count(3)


def test_a_new_version_reloads_the_page_once(new_page, server):
    page, wire = wired_table(new_page, server, go=False, **PISTI)
    wire.edit = lambda message: message | {"version": "newer"}
    page.goto(f"/t/{wire.table}", wait_until="commit")
    wait_until(lambda: page.wait_for_timeout(20) or len(wire.lines) == 2)
    take_step(page, next_step(page))
    expect(page.locator(PLAYABLE)).to_have_count(3)
    assert len(wire.lines) == 2


def test_the_clock_plays_for_an_absent_player_until_they_are_back(new_page, server, check_accessibility):
    page, _ = open_table(new_page, server, turn_seconds=3, **PISTI)
    expect(page.locator('.seat[data-place="bottom"] .clock')).to_have_text(re.compile("^[123]$"))
    expect(page.locator("#note")).to_contain_text("Your time ran out")
    expect(page.locator("#prompt")).to_contain_text("Paused")
    expect(page.locator('.seat[data-place="bottom"]')).to_contain_text("Away")
    check_accessibility(page)
    page.get_by_role("button", name="I'm back").click()
    expect(page.locator("#prompt")).to_have_text("Your turn")


def test_settings_last_and_leaving_asks_first(new_page, server, check_accessibility):
    page, _ = open_table(new_page, server, **PISTI)
    next_step(page)
    hand = cards_in(page, PLAYABLE)
    page.get_by_role("button", name="Sound").click()
    page.get_by_role("button", name="Menu").click()
    page.get_by_label("Four-colour deck").check()
    page.reload()
    next_step(page)
    assert cards_in(page, PLAYABLE) == hand
    expect(page.locator("body")).to_contain_class("four-colours")
    expect(page.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "false")

    page.get_by_role("button", name="Menu").click()
    page.locator("#leave").click()
    check_accessibility(page)
    page.get_by_role("button", name="Keep playing").click()
    expect_status(page, "playing")
    page.locator("#leave").click()
    page.locator("#confirm-leave").click()
    expect(page.locator("#result")).to_contain_text("All its players have left.")
    check_accessibility(page)


def test_a_rated_mars_shows_its_weight_and_the_ratings(new_page, server, check_accessibility):
    players = server.account(), server.account()
    table, sockets = server.start_match(*players, rated=True, turn_seconds=300)
    page = new_page(players[0].token)
    wire = Wire(page)
    result = play(*sockets)["result"]
    # Whether a deal ends in a mars is chance, so the page is told that this one did.
    wire.edit = lambda message: message | {"result": result | {"mars": True, "mars_weight": 2}}
    page.goto(f"/t/{table}")
    expect(page.locator("#result .mars")).to_have_text("Mars! The rating change is multiplied by 2.")
    for seat, rating in enumerate(result["ratings"]):
        change = f"{rating['after'] - rating['before']:+}".replace("-", "−")
        expect(page.locator(f'#result [data-seat="{seat}"]')).to_contain_text(f"Rating: {rating['after']} {change}")
    check_accessibility(page)


def test_the_page_weighs_under_150_kb(new_page, server):
    page, _ = open_table(new_page, server, {"locale": "ru"}, **HEARTS)
    next_step(page)
    page.wait_for_load_state("networkidle")
    sizes = page.evaluate("performance.getEntries().map((entry) => entry.encodedBodySize ?? 0)")
    assert 30_000 < sum(sizes) < 150_000
