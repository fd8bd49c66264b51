"""Chromium for the browser tests. A test fails if any of its pages logs an error or breaks the security policy."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
#: Chromium resolves this name to loopback, but does not count it as a secure origin.
PLAIN_HOST = "cards.test"
#: The first two make every window load the address bar's own pages, which costs as much as ours.
#: This list replaces Playwright's, so the rest repeats what matters of that.
FEATURES_OFF = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,"
    "DestroyProfileOnBrowserClose,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,MediaRouter,"
    "NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch"
)
FLAGS = [
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1",
    f"--disable-features={FEATURES_OFF}",
    "--disable-gpu",
    "--no-proxy-server",
]
PATIENCE_MS = 30_000
REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation",
    (event) => console.error(`CSP: ${event.violatedDirective} blocked ${event.blockedURI}`))"""
RUN_AXE = """async () => {
    const finite = document.getAnimations().filter((each) => each.effect.getComputedTiming().endTime < Infinity);
    for (const animation of finite) animation.finish();
    const { violations } = await axe.run({ rules: { "target-size": { enabled: true } }, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id} ${node.target}: ${node.failureSummary}`));
}"""

expect.set_options(timeout=PATIENCE_MS)


def chromium_path():
    names = ("chromium", "chromium-browser", "google-chrome")
    # With None, Playwright uses the browser that it installed itself.
    return os.environ.get("DESTE_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


# Playwright keeps an event loop running, which would break the asyncio tests that follow a wider scope.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=chromium_path(), args=FLAGS)
        yield chromium
        chromium.close()


@pytest.fixture
def plain_url(server):
    """The room as a friend on the same wifi reaches it: over HTTP, and not on localhost."""
    return f"http://{PLAIN_HOST}:{server.port}"


@pytest.fixture
def new_page(browser, server):
    """Opens a page in a browser profile of its own, signed in if given a token. Other options go to the context."""
    contexts, problems = [], []

    def note(message):
        # Chromium logs every refused request and lost socket, which pages expect and handle.
        expected = message.text.startswith(("Failed to load resource", "WebSocket connection to"))
        if message.type == "error" and (not expected or "/static/" in message.location["url"]):
            problems.append(f"{message.text} ({message.location['url']})")

    def open_page(token=None, **options):
        defaults = {"base_url": server.url, "locale": "en-GB", "viewport": {"width": 1100, "height": 720}}
        options = defaults | {"reduced_motion": "reduce", "service_workers": "block"} | options
        context = browser.new_context(**options)
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(REPORT_VIOLATIONS)
        context.on("console", note)
        context.on("weberror", lambda error: problems.append(error.error.stack or error.error.message))
        if token:
            context.add_cookies([{"name": "deste_token", "value": token, "url": options["base_url"], "httpOnly": True}])
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def check_accessibility():
    """Fails with whatever axe finds on the page as it stands."""
    source = AXE.read_text(encoding="utf-8")

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(source)
        violations = page.evaluate(RUN_AXE)
        assert not violations, "\n".join(violations)

    return check
