"""Whether a person can read and press what a page shows."""

from axe_playwright_python.base import AXE_SCRIPT

LAPTOP = {"width": 1366, "height": 768}
PHONE = {"width": 360, "height": 740}

_AXE_RULES = [
    "color-contrast",
    "label",
    "button-name",
    "link-name",
    "select-name",
    "aria-command-name",
    "aria-input-field-name",
    "role-img-alt",
    "svg-img-alt",
]

_FAULTS = """async (within, rules) => {
    const roots = [];
    const search = root => root.querySelectorAll("*").forEach(host => {
        if (!host.shadowRoot?.querySelector(".bl")) return;
        roots.push(host.shadowRoot);
        search(host.shadowRoot);
    });
    search(within);
    const shown = element =>
        element.checkVisibility({visibilityProperty: true, opacityProperty: true});
    const hosts = roots.map(root => root.host).filter(shown);
    if (!hosts.length) return ["no screen is shown"];
    const endless = move => move.effect.getTiming().iterations === Infinity;
    const moves = roots.flatMap(root => root.getAnimations()).filter(move => !endless(move));
    await Promise.allSettled(moves.map(move => move.finished));

    // A button that has just appeared is faint for a moment, and is judged as it will stay.
    const settled = new CSSStyleSheet();
    settled.replaceSync(".bl [data-settling] { opacity: 1 !important }");
    roots.forEach(root => root.adoptedStyleSheets.push(settled));
    const options = {runOnly: rules, elementRef: true, selectors: false};
    const {violations, passes} = await axe.run(hosts, options);
    roots.forEach(root => root.adoptedStyleSheets.pop());
    const faults = violations.flatMap(({id, nodes}) =>
        nodes.map(node => `${id}: ${node.html.slice(0, 120)} ${node.any[0]?.message ?? ""}`));
    const name = element => `<${element.localName} class="${element.getAttribute("class")}"> `
        + element.textContent.slice(0, 50);
    const parentOf = element => element.parentElement ?? element.getRootNode().host;

    // axe gives no verdict on white on white, nor on text that lies over a drawing. What it has not
    // passed is held against the nearest plain background.
    const {Color, getContrast} = axe.commons.color;
    const colour = (element, part) => new Color().parseString(getComputedStyle(element)[part]);
    const judged = passes.find(({id}) => id === "color-contrast")?.nodes ?? [];
    const passed = new Set(judged.map(node => node.element));
    const contrastOf = element => {
        for (let under = element; under; under = parentOf(under)) {
            if (getComputedStyle(under).backgroundImage !== "none") return;
            const ground = colour(under, "backgroundColor");
            if (ground.alpha === 1) return getContrast(ground, colour(element, "color"));
        }
    };

    for (const root of roots.filter(root => shown(root.host))) {
        for (const element of root.querySelectorAll(".bl, .bl *")) {
            if (!(element instanceof HTMLElement) || !shown(element)) continue;
            if (element.closest(".bl-plot, .bl-unseen, select, [data-scrolls]")) continue;
            const {overflowX} = getComputedStyle(element);
            const wider = element.scrollWidth > element.clientWidth + 1 && element.clientWidth;
            const clips = overflowX !== "visible" && !element.matches("input, textarea");
            if (wider && (clips || element.matches(".bl, button"))) {
                faults.push(`wider than its box: ${name(element)}`);
            }
            if (![...element.childNodes].some(node => node.data?.trim())) continue;
            const ratio = passed.has(element) ? undefined : contrastOf(element);
            if (ratio < 3) faults.push(`contrast of ${ratio.toFixed(2)}: ${name(element)}`);
            const text = new Range();
            text.selectNodeContents(element);
            const box = text.getBoundingClientRect();
            for (let outer = element; outer && outer !== root.host; outer = parentOf(outer)) {
                const {overflowY} = getComputedStyle(outer), frame = outer.getBoundingClientRect();
                if (overflowY === "auto" || overflowY === "scroll") break;
                const sticksOut = box.bottom > frame.bottom + 3 || box.top < frame.top - 3;
                if (overflowY !== "visible" && sticksOut) faults.push(`cut off: ${name(element)}`);
            }
        }
    }
    const {scrollWidth, clientWidth} = document.documentElement;
    if (scrollWidth > clientWidth + 1) faults.push("the page scrolls sideways");
    return faults;
}"""


def assert_legible(page, within=None):
    """Contrast and labels by axe-core; no text cut off; nothing that scrolls sideways.

    A box that is meant to scroll sideways, such as a wide matrix, says so by `data-scrolls`.
    `within`, a locator, leaves out the screens that are not in it.
    """
    if not page.evaluate("Boolean(window.axe)"):
        page.evaluate(AXE_SCRIPT)
    faults = (within or page.locator("html")).evaluate(_FAULTS, _AXE_RULES)
    assert not faults, "\n".join(faults)
