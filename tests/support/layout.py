"""Measuring a table or a replay: what is too small for a thumb, cut off, or lying on something else."""

from tests.support.table_page import next_frame

SCREENS = [(320, 568), (360, 640), (740, 340), (844, 390), (1440, 900)]
FIND_FAULTS = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)].filter((part) => box(part).width > 1);
    const box = (part) => part.getBoundingClientRect();
    const name = (part) => `${part.id || part.classList[0]} ${part.dataset.card ?? part.textContent}`;
    const faults = [];
    const check = (parts, fault, holds) => faults.push(...parts.filter((part) => !holds(part)).map(
        (part) => `${name(part)} ${fault}`));
    const within = (inner, outer) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1
        && inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;

    // Measured by what a tap hits, since one card lies over another.
    const cards = document.querySelector("dialog[open]") ? [] : all(".hand .card");
    check(cards, "has no free square of 44 px", (card) => [1, 43].every((right) => [1, 43].every(
        (down) => card.contains(document.elementFromPoint(box(card).x + right, box(card).y + down)))));
    // A link within a sentence is exempt, as in WCAG, and so are the chat's phrases under a mouse.
    const controls = all("a:not(p a), button:not(.panel .phrases *), summary, select, .switch, input:not(.switch *)");
    check(controls, "is under 44 px", (part) => Math.min(box(part).width, box(part).height) >= 43.9);
    const fields = all("input:not([type]), select, textarea");
    check(fields, "makes iOS zoom", (field) => parseFloat(getComputedStyle(field).fontSize) >= 16);
    const marks = all(".label > :not(:first-child)").filter((part) => !part.closest(".own .who"));
    // A line of text reaches a little over its own height.
    const inner = ({ left, right, top, bottom }) => ({ left, right, top: top + 3, bottom: bottom - 3 });
    check(marks, "is cut off", (part) => within(inner(box(part)), box(part.parentElement)));
    check(all("#scores li, #choices button, #hint, .transport, .bar, dialog, .overlay"), "overflows",
        (part) => part.scrollWidth <= part.clientWidth + 1);
    if (document.body.matches(".live")) {
        const screen = new DOMRect(0, 0, innerWidth, innerHeight);
        check(all("#scores li, #felt"), "is off the screen", (part) => within(box(part), screen));
    }
    check([document.documentElement], "scrolls sideways", (page) => page.scrollWidth <= innerWidth);

    if (document.body.dataset.status === "waiting") return faults;
    const groups = [".sitter, .who", ".fan .face", ".captured .face", "#middle > :not(.passing)", ".corner > *",
        "#prompt > *", "#choices > *", "#hint"].map((selector) => all(`#felt :is(${selector})`));
    check(groups.flat(), "is off the felt", (part) => within(box(part), box(document.querySelector("#felt"))));
    // Turned cards have boxes a little larger than they are.
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 5
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 5;
    for (const [index, group] of groups.entries()) {
        for (const other of groups.slice(index + 1).flat()) {
            check(group, `overlaps ${name(other)}`, (part) => !overlap(box(part), box(other)));
        }
    }
    return faults;
}"""


def faults_on_every_screen(page, label):
    faults = []
    for width, height in SCREENS:
        page.set_viewport_size({"width": width, "height": height})
        next_frame(page)
        next_frame(page)
        faults += [f"{label} {width}×{height}: {fault}" for fault in page.evaluate(FIND_FAULTS)]
    return faults
