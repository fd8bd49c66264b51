"""The review on a phone: its story, its marks, and each reason beside the cards."""

import json
import subprocess
from pathlib import Path

from playwright.sync_api import expect

import deste
from tests.support.sockets import play
from tests.support.table_page import PHONE, expect_status


def test_a_mistake_is_marked_on_the_chart_and_explained_beside_the_cards(server, new_page, check_accessibility):
    guest = server.guest()
    table, sockets = server.start_match(guest, rules={"hands": 2}, seats=["me", "easy"])
    play(*sockets)
    page = new_page(guest.token, viewport=PHONE, locale="tr")
    page.goto(f"/replay/{table}")
    expect_status(page, "replay")
    page.locator("#ask-review").click()
    expect(page.locator("#review-strip .story")).to_contain_text("puana mal oldu", timeout=300_000)
    review = server.ok("GET", f"/api/tables/{table}/reviews/0")["review"]
    mistakes = [choice for choice in review["choices"] if choice["mistake"]]
    expect(page.locator(".mistake-dot")).to_have_count(len(mistakes))

    dearest = next(choice for choice in review["worst"] if choice["reason"])
    page.locator(f'.choice[data-move="{dearest["frame"]}"]').click()
    expect(page.locator("#review-strip .chip").first).to_be_in_viewport()
    expect(page.locator(f'.fan [data-card="{dearest["played"][0]}"]')).to_be_in_viewport()
    page.locator("#unseen summary").click()
    likely = [chances for chances in dearest["unseen"].values() if chances[1] >= 5]
    expect(page.locator(".unseen-cards li")).to_have_count(len(likely))
    check_accessibility(page)
    page.locator("#next-mistake").click()
    following = next((each for each in mistakes if each["frame"] > dearest["frame"]), mistakes[0])
    expect(page.locator("#position")).to_contain_text(f"{following['frame']} /")


def test_the_story_tells_bad_luck_from_bad_play():
    module = (Path(deste.__file__).parent / "web/static/js/replay/story.js").as_uri()
    matches = [{"cost": cost, "goodCost": 3, "gap": 8, "outcome": "lost"} for cost in (1, 3.6, 6, 12)]
    script = (
        f"import {{ outcomeText }} from '{module}'; for (const m of {json.dumps(matches)}) console.log(outcomeText(m))"
    )
    node = subprocess.run(["node", "--input-type=module"], input=script, capture_output=True, text=True, timeout=60)
    assert node.stdout.splitlines() == [
        "Lost by 8, but well played: the cards decided it. The choices cost about 1 point.",
        "Lost by 8. Even the best choices would probably not have been enough. The choices cost about 4 points.",
        "Lost by 8, more through the play than through luck. The choices cost about 6 points.",
        "Lost by 8, and better play could have turned it. The choices cost about 12 points.",
    ]
