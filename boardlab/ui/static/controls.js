// What every screen does for its controls: it answers beside them, and guards them against stray taps.

const SETTLING_MS = 800;

/** Shows a screen's refusal or success after the control that was last used, and scrolls it into view. */
function showMessage(box, { error, notice }, root) {
  const control = root.lastUsed;
  const text = error || notice;
  const isNew = text && (box.textContent !== text || box.control !== control);
  box.className = `bl-message ${error || !notice ? "bl-error" : "bl-success"}`;
  box.control = control;
  setText(box, text);
  const beside = text && root.contains(control) && control.getClientRects().length;
  const before = beside ? lineOf(control, root) : root.firstChild;
  if (before.nextSibling !== box) before.after(box);
  if (isNew && beside) box.scrollIntoView({ block: "nearest" });
}

/** Returns the control or its nearest ancestor after which a new line can begin. */
function lineOf(control, root) {
  let line = control;
  for (; line.parentNode !== root; line = line.parentNode) {
    const parent = line.parentNode;
    const { display, flexDirection } = getComputedStyle(parent);
    const stacks = display === "flex" ? flexDirection === "column" : ["block", "grid", "list-item", "table-cell"].includes(display);
    if (stacks && parent instanceof HTMLElement && !parent.matches("label, p, [data-does=arrows]")) break;
  }
  return line;
}

/** Returns each button that can be pressed, with what it sends and where it is. */
function controlsOn(roots) {
  const buttons = [...roots].flatMap((root) => [...root.querySelectorAll("button:enabled")]);
  const described = buttons.map((button) => ({
    button,
    // A table's "Pass" sends the same whatever it passes up.
    sends: [button.dataset.send ?? button.form?.dataset.send, button.closest(".bl-actions") && button.textContent].join(),
    seenAt: performance.now(),
    box: button.getBoundingClientRect(),
  }));
  return described.filter(({ box }) => box.width);
}

/**
 * Another player or a clock has changed the page, while a finger may be on its way to a button.
 * A button that has come where a different one stood lately, or in a dialog over the board, takes no
 * tap for a moment. Returns the buttons that count as standing lately next time.
 */
function settleControls(before, after, earlier) {
  const lately = [...before, ...earlier.filter(({ seenAt }) => performance.now() - seenAt < SETTLING_MS)];
  for (const { button, sends, box } of after) {
    const under = (old) => coversCentre(box, old.box);
    if (before.some((old) => old.sends === sends && under(old))) continue;
    if (button.closest("[role=dialog]") || lately.some((old) => old.sends !== sends && under(old))) settle(button);
  }
  return lately;
}

function settle(button) {
  clearTimeout(button.settling);
  button.dataset.settling = "";
  button.settling = setTimeout(() => delete button.dataset.settling, SETTLING_MS);
}

/** A button whose effect cannot be undone takes no tap just after it has appeared. */
behaviours.wary = (button) => () => settle(button);

function coversCentre(box, old) {
  const [x, y] = [old.x + old.width / 2, old.y + old.height / 2];
  return box.left < x && x < box.right && box.top < y && y < box.bottom;
}
