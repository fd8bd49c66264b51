"""The room as an app on a phone, and the table fetched ahead of time."""

import re
import struct

from playwright.sync_api import expect

from tests.support.server import Server


def test_the_browser_finds_the_room_installable(server, page):
    page.goto("/")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert found["errors"] == []
    manifest = server.call("GET", found["url"].removeprefix(server.url)).json()
    assert (manifest["name"], manifest["display"], manifest["start_url"]) == ("Deste", "standalone", "/")
    sizes = [struct.unpack(">II", server.call("GET", icon["src"]).content[16:24]) for icon in manifest["icons"]]
    assert sizes == [(192, 192), (512, 512)]


def test_offline_there_is_a_plain_page_and_online_never_a_kept_one(tmp_path, new_page):
    with Server(f"sqlite:///{tmp_path}/room.db") as room:
        page = new_page(base_url=room.url, locale="tr", service_workers="allow")
        page.goto("/leaderboard")
        page.wait_for_function("() => navigator.serviceWorker.controller")
        page.reload()
        room.kill()
        page.reload()
        expect(page.get_by_role("heading")).to_have_text("Bağlantı yok")
        expect(page.locator("body")).to_have_css("text-align", "center")
        room.start()
        page.get_by_role("link", name="Yeniden dene").click()
        expect(page.locator("#pool")).to_be_visible()


def test_the_table_is_fetched_while_the_home_page_is_read(new_page, plain_url):
    page = new_page(base_url=plain_url)
    page.goto("/", wait_until="networkidle")
    page.locator("#play-now").click()
    page.wait_for_url(re.compile("/t/"))
    expect(page.locator(".hand .playable")).to_have_count(4)
    fetched = page.evaluate("performance.getEntriesByType('resource').map((each) => [each.name, each.transferSize])")
    code = {name: size for name, size in fetched if re.search("/(joined|strings)/", name)}
    assert len(code) >= 3
    assert [name for name, size in code.items() if size] == []
