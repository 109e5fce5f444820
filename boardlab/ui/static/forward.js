// Turns clicks, forms and fields into messages.

const DOUBLE_CLICK_MS = 400;
const FINGER_PX = 24;
const TYPING_PAUSE_MS = 120;

/** Gives the function by which all of a view's messages go, so that they keep their order. */
function forward(view, deliver) {
  const { root, signal } = view;
  const listen = (kind, handler) => listenUntil(signal, root, kind, handler);
  const changed = new Set();
  let lastClick = {};
  let byFinger = false;
  let pause;

  function sendFields() {
    pause = clearTimeout(pause);
    for (const field of changed) {
      Object.assign(field, { unsent: false, sentAt: performance.now() });
      const value = field.type === "checkbox" ? field.checked : field.value;
      deliver({ ...stampOn(field), ...JSON.parse(field.dataset.live ?? "{}"), name: field.name, value });
    }
    changed.clear();
  }

  function send(message, buffers) {
    sendFields();
    deliver(message, buffers);
  }

  function sendFrom(element) {
    const form = element.closest("form");
    const fields = form && { fields: Object.fromEntries(new FormData(form)) };
    send({ ...stampOn(element), ...fields, ...JSON.parse(element.dataset.send) });
  }

  listen("pointerdown", ({ pointerType }) => (byFinger = pointerType === "touch"));
  listen("click", (event) => {
    root.lastUsed = event.target.closest("button") ?? root.lastUsed;
    const target = event.target.closest("[data-send]:not(form), [type=submit]");
    if (!target || target.disabled) return;
    root.lastUsed = target;
    // The answer can be quick enough to put the next question under the second half of a double click.
    // Not every phone counts the taps, so a second one counts by its place.
    const isNear = byFinger && Math.hypot(event.x - lastClick.x, event.y - lastClick.y) < FINGER_PX;
    const again = (event.detail > 1 || isNear) && event.timeStamp - lastClick.timeStamp < DOUBLE_CLICK_MS;
    if (again && !target.closest("[data-repeats]")) return event.preventDefault();
    lastClick = event;
    if (target.dataset.send) sendFrom(target);
  });
  listen("keydown", (event) => {
    const { key, target } = event;
    if (key === "Enter" && !event.isComposing && target.matches("form input")) {
      // JupyterLab cancels the input event by which Enter would submit a form.
      event.preventDefault();
      if (!event.repeat) target.form.querySelector("[type=submit]")?.click();
    } else if ((key === "Enter" || key === " ") && target.matches("[data-send]:not(button, form)")) {
      event.preventDefault();
      sendFrom((root.lastUsed = target));
    }
  });
  listen("submit", (event) => {
    event.preventDefault();
    if (event.target.dataset.send) sendFrom(event.target);
  });
  listen("input", ({ target }) => {
    target.typed = !target.matches("select, [type=checkbox], [type=radio]");
    target.changedOffline ||= Boolean(view.link.offline);
    keepDrafts(view);
    if (!target.dataset.live) return;
    root.lastUsed = target;
    changed.add(Object.assign(target, { unsent: true }));
    if (target.typed) pause ??= setTimeout(sendFields, TYPING_PAUSE_MS);
    else sendFields();
  });
  return send;
}

function stampOn(element) {
  return JSON.parse(element.closest("[data-stamp]")?.dataset.stamp ?? "{}");
}

/** While the screen cannot be reached, the tab keeps what is typed, and puts it back after a reload. */
function keepDrafts({ root, link, name }) {
  for (const field of root.querySelectorAll("input[name]:not([type=radio]), textarea[name], select[name]")) {
    const key = `boardlab draft ${location.pathname} ${name} ${field.form?.dataset.key} ${field.name}`;
    const draft = storage()?.getItem(key);
    if (link.offline) {
      if (field.typed || field.changedOffline) storage()?.setItem(key, field.type === "checkbox" ? field.checked : field.value);
    } else if (draft != null) {
      storage().removeItem(key);
      Object.assign(field, field.type === "checkbox" ? { checked: draft === "true" } : { value: draft });
      field.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }
}

function storage(kind = "sessionStorage") {
  try {
    return globalThis[kind];
  } catch {
    return null; // switched off in the browser
  }
}
