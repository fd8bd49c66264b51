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
    check(all(".hand .card"), "has no free square of 44 px", (card) => [1, 43].every((right) => [1, 43].every(
        (down) => card.contains(document.elementFromPoint(box(card).x + right, box(card).y + down)))));
    const controls = all(":is(.bar, .cloth, .transport, .viewing) :is(a, button, select, label, [type=range])");
    check(controls, "is under 44 px", (part) => Math.min(box(part).width, box(part).height) >= 43.9);
    check(all("input:not([type]), select"), "makes iOS zoom", (f) => parseFloat(getComputedStyle(f).fontSize) >= 16);
    check(all(".label > :not(:first-child)").filter((part) => !part.closest(".own .who")),
        "is cut off", (part) => within(box(part), box(part.parentElement)));
    check(all("#scores li, #choices button, #hint, .transport, .bar"), "overflows",
        (part) => part.scrollWidth <= part.clientWidth + 1);
    if (document.body.matches(".live")) {
        const screen = new DOMRect(0, 0, innerWidth, innerHeight);
        check(all("#scores li, #felt"), "is off the screen", (part) => within(box(part), screen));
    }
    check([document.documentElement], "scrolls sideways", (page) => page.scrollWidth <= innerWidth);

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
