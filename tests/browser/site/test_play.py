"""From the home page to a table."""

import re

from playwright.sync_api import expect

from tests.support.table_page import PHONE, expect_status, play_to_end


def arrive(server, page):
    """The table that the page has gone to."""
    page.wait_for_url(re.compile("/t/"))
    return server.ok("GET", f"/api/tables/{page.url.rpartition('/')[2]}")


def levels(table):
    return [seat.get("level", seat["kind"]) for seat in table["seats"]]


def open_form(page):
    page.goto("/")
    page.get_by_role("button", name="New table").click()
    return page.get_by_role("dialog")


def test_one_click_starts_either_game_at_the_remembered_level(server, new_page, plain_url):
    page = new_page(base_url=plain_url)
    page.goto("/")
    page.get_by_role("button", name="Play now").click()
    pisti = arrive(server, page)
    assert (pisti["game"], levels(pisti), pisti["listed"]) == ("pisti", ["person", "normal"], False)
    expect(page.locator(".hand .playable")).to_have_count(4)

    page.goto("/")
    page.get_by_label("Easy").first.check()
    page.reload()
    expect(page.locator("#my-tables").get_by_role("link", name="Return")).to_have_attribute("href", f"/t/{pisti['id']}")
    page.get_by_role("button", name="Hearts: Bots", exact=True).dblclick()
    hearts = arrive(server, page)
    assert (hearts["game"], sorted(levels(hearts))) == ("hearts", ["easy", "easy", "easy", "person"])
    assert page.evaluate("fetch('/api/me/tables').then(async (answer) => (await answer.json()).tables.length)") == 2


def test_a_named_game_with_friends_is_one_tap_and_is_offered_again(server, new_page):
    page = new_page(viewport=PHONE, has_touch=True)
    page.goto("/")
    page.get_by_role("button", name="Eşli Pişti: Friends").tap()
    first = arrive(server, page)
    assert (first["pool"], levels(first), first["listed"]) == ("pisti_partners", ["person", *["open"] * 3], False)

    page.goto("/")
    expect(page.get_by_role("link", name="Your unfinished matches 1")).to_be_in_viewport()
    expect(page.locator("#my-tables li")).to_contain_text("Private table")
    page.get_by_role("button", name="Play again Eşli Pişti, with friends").tap()
    second = arrive(server, page)
    assert (second["id"] != first["id"], second["rules"], levels(second)) == (True, first["rules"], levels(first))


def test_a_tap_that_closes_the_phones_menu_starts_no_game(new_page):
    page = new_page(viewport=PHONE, has_touch=True)
    page.goto("/")
    sent, menu = [], page.locator(".link-menu")
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    menu.locator("summary").tap()
    expect(menu.get_by_role("link", name="Rules")).to_be_visible()
    page.locator("#play-now").tap(position={"x": 20, "y": 20})
    expect(menu.get_by_role("link", name="Rules")).to_be_hidden()
    page.goto("/leaderboard")
    assert sent == []


def test_the_form_remembers_rated_and_listed_while_something_rules_them_out(server, new_page):
    form = open_form(new_page(server.account().token))
    boxes = [form.get_by_label("Show in the lobby"), form.get_by_label("Rated match")]
    for box in boxes:
        box.check()
    for seconds in ("0", "30"):
        form.get_by_label("Time for a turn").select_option(seconds)
        assert [box.is_checked() for box in boxes] == [seconds != "0"] * 2


def test_a_wrong_value_is_shown_and_named_in_the_pages_language(new_page):
    page = new_page(locale="tr")
    page.goto("/")
    page.get_by_role("button", name="Yeni masa").click()
    page.locator("#new-table summary").click()
    target = page.locator("#rule-target")
    target.fill("5000")
    page.locator("#new-table summary").click()
    page.locator("#new-table .primary").click()
    expect(target).to_be_visible()
    assert target.evaluate("(input) => input.validationMessage") == "0 ile 1000 arasında bir tam sayı yazın."
    page.get_by_label("101'lik Pişti", exact=True).check()
    page.locator("#new-table .primary").click()
    page.wait_for_url(re.compile("/t/"))


def test_each_preset_makes_its_table(server, new_page):
    host = server.account()
    page = new_page(host.token)
    form = open_form(page)
    # The test sends each request on itself, so that one open form serves every preset.
    page.route("**/api/tables", lambda route: route.abort())
    for game, preset, pool, rules in [
        ("Pişti", "Pişti", "pisti", {"players": 2, "target": 0}),
        ("Pişti", "Eşli Pişti", "pisti_partners", {"players": 4, "partners": True, "target": 151}),
        ("Pişti", "Four alone", None, {"players": 4, "partners": False, "target": 0}),
        ("Pişti", "Three alone", None, {"players": 3}),
        ("Hearts", "Hearts", "hearts", {"target": 100}),
        ("Hearts", "With the jack of diamonds", None, {"jack_of_diamonds": True}),
    ]:
        form.locator(".segments").get_by_label(game).check()
        form.locator(".presets").get_by_label(preset, exact=True).check()
        expect(form.get_by_label("Rated match")).to_be_enabled(enabled=pool is not None)
        with page.expect_request("**/api/tables") as sent:
            form.get_by_role("button", name="Create the table").click()
        expect(form.get_by_role("alert")).to_contain_text("The room cannot be reached")
        table = server.ok("GET", f"/api/tables/{server.create_table(host, **sent.value.post_data_json)}")
        assert (table["pool"], table["listed"]) == (pool, False)
        assert rules.items() <= table["rules"].items()


def test_single_options_reach_the_table_and_rule_out_a_rating(server, new_page):
    page = new_page(server.account().token)
    form = open_form(page)
    form.locator(".segments").get_by_label("Hearts").check()
    form.get_by_label("Rated match").check()
    form.get_by_label("Seat 3").select_option("easy")
    expect(form.get_by_label("Rated match")).to_have_accessible_description("A table with bots cannot be rated.")
    form.get_by_text("More options").click()
    for step in ("Remove: right", "Remove: no pass", "Add: left"):
        form.get_by_role("button", name=step).click()
    form.get_by_label("Target score").fill("50")
    form.get_by_label("The moon subtracts 26").check()
    form.get_by_label("Pace of the bots").select_option("fast")
    form.get_by_label("Time for a turn").select_option("0")
    expect(form.get_by_label("Show in the lobby")).to_be_disabled()
    expect(form.locator(".presets :checked")).to_have_count(0)
    expect(form).to_contain_text("To 50 points · Passing: left, across, left · The moon subtracts 26")
    form.get_by_role("button", name="Create the table").click()
    table = arrive(server, page)
    assert {"target": 50, "passing": ["left", "across", "left"], "moon": "subtract"}.items() <= table["rules"].items()
    assert (table["rated"], table["turn_seconds"], table["pace"]) == (False, 0, "fast")
    assert levels(table) == ["person", "open", "easy", "open"]


def test_two_accounts_meet_in_the_lobby_and_their_ratings_move(server, new_page):
    names = ("İpek", "Өмүр")
    host, visitor = pages = [new_page(server.account(name).token) for name in names]
    start = server.ok("GET", "/api/players/İpek")["ratings"]["pisti"]["rating"]
    visitor.goto("/")
    expect(visitor.get_by_text("Nobody is waiting").first).to_be_visible()
    form = open_form(host)
    form.get_by_text("More options").click()
    form.get_by_label("Pace of the bots").select_option("instant")
    form.get_by_label("Time for a turn").select_option("120")
    form.get_by_label("Show in the lobby").check()
    form.get_by_label("Rated match").check()
    form.get_by_role("button", name="Create the table").click()

    row = visitor.locator("[data-lobby=pisti] li", has_text="İpek")
    expect(row).to_contain_text("Rated 2 players · One hand · 120 seconds a turn")
    row.get_by_role("button", name="Join").click()
    for page in pages:
        expect_status(page, "playing")
    play_to_end(*pages)
    # A draw between equal ratings moves neither.
    while {seat["place"] for seat in server.ok("GET", "/api/players/İpek")["matches"][0]["seats"]} == {1}:
        for page in pages:
            page.get_by_role("button", name=re.compile("ematch")).click()
        for page in pages:
            expect_status(page, "playing")
        play_to_end(*pages)

    ratings = {}
    for name, page in zip(names, pages, strict=True):
        expect(page.locator(".rating-change")).to_have_count(2)
        page.goto(f"/players/{name}")
        shown = page.locator("[data-pool=pisti] .rating").inner_text()
        ratings[name] = rating = int(re.fullmatch(r"(\d+)\?", shown)[1])
        latest = page.locator("#history li").first
        expect(latest).to_contain_text(f"Rating {rating - start:+}".replace("-", "−"))
        expect(latest).to_contain_text("Win" if rating > start else "Loss")
        expect(page.get_by_role("img", name="Rating chart")).to_be_visible()
    assert min(ratings.values()) < start < max(ratings.values())
    # A provisional rating is not on the leaderboard.
    host.goto("/leaderboard")
    expect(host.get_by_role("main")).not_to_contain_text(names[0])


def test_quick_match_seats_two_seekers_together(server, new_page):
    pages = [new_page(), new_page()]
    for page in pages:
        page.goto("/")
        page.locator("#quick").get_by_role("button", name="Pişti", exact=True).click()
    first, second = (arrive(server, page) for page in pages)
    assert first["id"] == second["id"]
    assert levels(first) == ["person", "person"]


def test_quick_match_can_be_cancelled_and_offers_bots(server, page):
    def after_a_long_wait(route):
        answer = route.fetch()
        route.fulfill(response=answer, json=answer.json() | {"offer_bots": True} if answer.status == 200 else None)

    page.goto("/")
    seek = page.locator("#quick").get_by_role("button", name="Eşli Pişti")
    seek.click()
    expect(page.locator("#quick-status")).to_have_text("Eşli Pişti: looking for players…")
    page.locator("#quick").get_by_role("button", name="Cancel").click()
    expect(seek).to_be_focused()
    page.route("**/api/quick", after_a_long_wait)
    seek.click()
    page.get_by_role("button", name="Play with bots").click()
    table = arrive(server, page)
    page.unroute_all(behavior="ignoreErrors")  # The page's last request may outlive the test.
    assert (table["pool"], levels(table)) == ("pisti_partners", ["person", "normal", "normal", "normal"])
