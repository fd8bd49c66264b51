import re
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import quote

import pytest

import deste
from deste.games import GAMES
from deste.web.i18n import LANGUAGES
from deste.web.pages.admin import ADMIN_SECTIONS

ADMIN_PAGES = ["/admin", *(f"/admin/{section}" for section in ADMIN_SECTIONS)]
OPEN_PAGES = [
    "/",
    "/account",
    "/setup",
    "/about",
    "/events",
    "/events/new",
    "/leaderboard",
    "/leaderboard?pool=hearts",
    "/rules/pisti",
    "/rules/hearts",
]


class Page(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.status, self.tags, self.texts = response.status_code, [], []
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts += [data.strip()] if data.strip() and self.cdata_elem != "script" else []

    def values(self, name):
        return [attributes[name] for _, attributes in self.tags if name in attributes]


@pytest.fixture(scope="module")
def admin(server):
    return server.admin("Өмүр İşçi")


@pytest.fixture
def change_settings(server, admin):
    before = server.ok("GET", "/api/admin/settings", admin)
    yield lambda **changes: server.ok("PATCH", "/api/admin/settings", admin, changes)
    server.ok("PATCH", "/api/admin/settings", admin, before)


def get(server, path, player=None, language="en"):
    return Page(server.call("GET", path, player, headers={"Accept-Language": language}))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_page_renders_in_every_language(server, admin, language):
    table = server.create_table(admin)
    for path in [*OPEN_PAGES, *ADMIN_PAGES, f"/players/{quote(admin.name)}", f"/t/{table}", f"/replay/{table}"]:
        page = get(server, path, admin, language)
        assert (page.status, page.values("lang")[0]) == (200, language), path
        assert not re.search(r"\{\w+\}", " ".join(page.texts)), path


@pytest.mark.parametrize("language", ["ky", "ru"])
def test_no_english_is_left_on_a_page(server, admin, language):
    allowed = {"Deste", "English", "Türkçe", "JavaScript", "İşçi", "Chrome", "Firefox", "iOS"}
    # Time zones and the flag --backups are typed like this in every language.
    allowed |= {"Europe", "Istanbul", "Asia", "Bishkek", "backups"}
    for path, player in [*((path, None) for path in [*OPEN_PAGES, "/nothing"]), *((p, admin) for p in ADMIN_PAGES)]:
        page = get(server, path, player, language)
        words = re.findall(r"\w{3,}", " ".join([*page.texts, *page.values("aria-label")]))
        assert {word for word in words if re.search("[a-z]", word)} <= allowed, path


def test_every_link_and_file_that_a_page_names_is_there(server, admin):
    pages = [get(server, path, admin) for path in [*OPEN_PAGES, *ADMIN_PAGES]]
    named = {url.partition("#")[0] for page in pages for name in ("href", "src") for url in page.values(name)} - {""}
    assert len(named) > 20
    assert [url for url in named if server.call("GET", url, admin).status_code != 200] == []


def test_static_files_are_compressed_and_kept_only_under_their_own_version(server):
    version = get(server, "/").values("data-version")[0]
    current = server.call("GET", f"/static/{version}/js/lib/dom.js", headers={"Accept-Encoding": "gzip"})
    assert current.headers["Content-Encoding"] == "gzip"
    assert current.headers["Content-Type"].startswith("text/javascript")
    assert "immutable" in current.headers["Cache-Control"]
    other = server.call("GET", "/static/older/js/lib/dom.js")
    assert (other.headers["Cache-Control"], other.headers.get("Content-Encoding")) == ("no-store", None)
    assert other.text == current.text


@pytest.mark.parametrize(
    "path",
    [
        "/nothing",
        "/t/nothing",
        "/replay/%00",
        "/rules/chess",
        "/players/nobody",
        "/leaderboard?pool=x",
        "/admin/layout",
        "/static/x/%2e%2e/app.py",
    ],
)
def test_what_does_not_exist_gets_a_page_in_the_readers_language(server, admin, path):
    page = get(server, path, admin, "tr")
    assert page.status == 404
    assert "Burada bir şey yok" in page.texts


def test_the_panel_is_for_administrators(server):
    for player, status in [(None, 401), (server.guest(), 401), (server.account(), 403)]:
        assert {get(server, path, player).status for path in ADMIN_PAGES} == {status}
        assert "/admin" not in get(server, "/", player).values("href")


def test_the_server_sets_the_language_cookie(server):
    cookie = server.call("PUT", "/language/ky").headers["Set-Cookie"]
    assert int(re.search(r"Max-Age=(\d+)", cookie)[1]) > 300 * 24 * 3600
    assert Page(server.call("GET", "/", headers={"Cookie": cookie.partition(";")[0]})).values("lang")[0] == "ky"
    assert server.call("PUT", "/language/xx").status_code == 404


def test_errors_of_the_api_are_translated(server):
    answer = server.call("POST", "/api/guests", body={"name": "x"}, headers={"Accept-Language": "ky"})
    assert answer.json()["error"] == {"code": "invalid_name", "message": "Ат 2–24 белгиден турушу керек."}


def test_the_rules_show_the_rooms_current_values(server, change_settings):
    change_settings(pisti={"ten_of_diamonds": 37, "mars_margin": 41}, mars_weight=1.5)
    texts = get(server, "/rules/pisti", language="ru").texts
    assert texts[texts.index("Десятка бубен") + 1] == "37"
    assert re.search(r"больше 41 очка.*на 1,5\.", " ".join(texts), re.DOTALL)


def test_the_rooms_name_stays_text(server, admin, change_settings):
    name = "</title><b x='1'>\"{{ 7*7 }}"
    change_settings(room_name=name)
    for path in ("/", "/admin"):
        page = get(server, path, admin)
        assert name in page.texts
        assert page.values("x") == []
    assert name in page.values("value")


def test_a_closed_room_offers_no_guest_play_and_asks_for_an_invitation(server, admin, change_settings):
    assert "sign-up-invitation" not in get(server, "/account").values("id")
    change_settings(allow_guests=False, allow_signups=False)
    assert "sign-up-invitation" in get(server, "/account").values("id")
    assert "This room is for members. Sign in to play." in get(server, "/").texts
    assert "Play the computer in one click." in get(server, "/", admin).texts


def test_no_template_but_its_rules_page_names_a_game():
    templates = Path(deste.__file__).parent / "web/templates"
    named = re.compile(rf"""["'/.]({"|".join(GAMES)})\b""")
    naming = {path for path in templates.rglob("*.html") if named.search(path.read_text(encoding="utf-8"))}
    assert naming <= {templates / f"site/rules/{game}.html" for game in GAMES}


@pytest.mark.parametrize("kind", ["t", "replay"])
def test_a_pasted_link_has_a_title_and_a_picture_and_no_name(server, kind):
    table = server.create_table(server.guest("Gizli"), game="hearts", listed=False)
    answer = server.call("GET", f"/{kind}/{table}")
    preview = {tag["property"]: tag["content"] for _, tag in Page(answer).tags if "property" in tag}
    assert preview["og:title"] == "Hearts · Deste"
    assert "Gizli" not in answer.text
    assert preview["og:image"].startswith(server.url)
    assert server.call("GET", preview["og:image"].removeprefix(server.url)).headers["Content-Type"] == "image/png"
