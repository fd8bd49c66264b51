"""The link that carries a guest to another browser, checked without one."""

import json
import subprocess

import pytest

from tests.browser.test_modules import SCRIPTS

SCRIPT = """
const [answers, agrees] = %s, seen = [];
globalThis.confirm = () => seen.push("asked") && agrees;
globalThis.fetch = async (path, { method }) => {
  if (method === "POST") seen.push("redeemed");
  return Response.json(answers);
};
await (await import(%s)).becomeCarriedGuest("code");
console.log(JSON.stringify(seen));
"""
GUEST = {"player": {"guest": True}, "tables": [], "matches": []}


@pytest.mark.parametrize(
    ("answers", "agrees", "expected"),
    [
        ({"player": None}, False, ["redeemed"]),
        (GUEST, False, ["redeemed"]),
        (GUEST | {"tables": [{}]}, False, ["asked"]),
        (GUEST | {"matches": [{}]}, True, ["asked", "redeemed"]),
    ],
)
def test_a_guest_with_something_to_lose_is_asked_first(answers, agrees, expected):
    script = SCRIPT % (json.dumps([answers, agrees]), json.dumps((SCRIPTS / "lib/carry.js").as_uri()))
    node = subprocess.run(["node", "--input-type=module"], input=script, capture_output=True, text=True, timeout=60)
    assert (node.stderr, json.loads(node.stdout or "null")) == ("", expected)


def test_no_page_uses_the_link_in_any_other_way():
    using = [path.name for path in SCRIPTS.rglob("*.js") if "handovers/redeem" in path.read_text(encoding="utf-8")]
    assert using == ["carry.js"]
