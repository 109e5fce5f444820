// Shows a screen: draws its parts in a shadow root, which no style gets into or out of.

/**
 * behaviours.name = (element, view) => (props) => {}
 *
 * The outer function runs once for an element with `does="name"`, and the one that it gives
 * whenever the props change. An element that has no children in the tree is the behaviour's to fill.
 * `view` has send(message, buffers), root, lang and link; its signal aborts when the element goes.
 */
const behaviours = {};

/** The class that a screen's root has up to each width. Safari before 16 has no container queries. */
const WIDTH_CLASSES = { "bl-tiny": 310, "bl-phone": 720, "bl-laptop": 1150 };

/** What a host gives the views of one page: the parts, and a way to the screen. */
class Link extends EventTarget {
  parts = new Map();
  /** Why messages do not get through, as a sentence; "" while they do. */
  offline = "";
  dark = false;
  /** The root of each screen that is shown. */
  roots = new Set();
  /** The buttons that a finger may still be on its way to. */
  lately = [];

  /** Parts as JSON by name, where null takes one away. `answers` is set if this page caused them. */
  take(changes, answers) {
    const before = !answers && controlsOn(this.roots);
    for (const [name, json] of Object.entries(changes)) {
      if (json == null) this.parts.delete(name);
      else if (this.parts.get(name)?.json !== json) this.parts.set(name, { json, tree: JSON.parse(json) });
    }
    this.dispatchEvent(new Event("change"));
    this.lately = before ? settleControls(before, controlsOn(this.roots), this.lately) : [];
  }

  takeAll(parts) {
    this.take({ ...Object.fromEntries([...this.parts.keys()].map((name) => [name, null])), ...parts });
  }

  setOffline(why) {
    if (why === this.offline) return;
    this.offline = why;
    this.dispatchEvent(new Event("change"));
  }
}

function mount(host, link, signal, path = "/") {
  const shadow = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  const styles = h("style");
  const offline = h("div", { class: "bl-offline", role: "alert" });
  const message = h("div", { role: "alert" });
  const ruler = h("div");
  const page = h("div", { "data-part": "page" });
  const root = h("div", { class: "bl", tabindex: -1 }, offline, message, page);
  shadow.replaceChildren(styles, ruler, root);
  followWidth(ruler, root, signal);
  link.roots.add(root);

  const view = { root, link, path, signal, behaving: new Map(), part: (name) => link.parts.get(path + name)?.tree };
  view.send = forward(view, (message, buffers) => link.send({ ...message, to: path }, buffers));

  function draw() {
    const frame = view.part("frame");
    if (!frame) return;
    const focused = shadow.activeElement;
    Object.assign(view, { name: frame.name, lang: frame.lang });
    // Setting it makes the browser style every element anew, even if it is the same.
    if (root.lang !== frame.lang) root.lang = frame.lang;
    root.classList.toggle("bl-dark", link.dark);
    setText(styles, view.part("styles"));
    setText(offline, path === "/" ? link.offline : "");
    for (const slot of root.querySelectorAll("[data-part]")) if (root.contains(slot)) fillSlot(slot, view);
    for (const [element, { stop }] of view.behaving) if (!root.contains(element)) stop();
    showMessage(message, frame, root);
    keepDrafts(view);
    if (focused && !focused.getClientRects().length) refocus(root, focused);
    root.dispatchEvent(new CustomEvent("drawn", { detail: { focused } }));
  }

  listenUntil(signal, link, "change", draw);
  signal.addEventListener("abort", () => {
    link.roots.delete(root);
    view.behaving.forEach(({ stop }) => stop());
  });
  draw();
}

/** Gives the stylesheets the screen's width, as `--bl-width` and as classes. */
function followWidth(ruler, root, signal) {
  const measure = () => {
    const width = ruler.clientWidth || innerWidth;
    root.style.setProperty("--bl-width", `${width}px`);
    for (const [name, most] of Object.entries(WIDTH_CLASSES)) root.classList.toggle(name, width <= most);
  };
  const observer = new ResizeObserver(() => requestAnimationFrame(measure));
  observer.observe(ruler);
  signal.addEventListener("abort", () => observer.disconnect());
  measure();
}

/** Safari 14 ignores a listener's `signal` option. */
function listenUntil(signal, target, kind, handler) {
  target.addEventListener(kind, handler);
  signal.addEventListener("abort", () => target.removeEventListener(kind, handler));
}

behaviours.screen = (element, { link, path, signal }) => (name) => mount(element, link, signal, `${path}${name}/`);

/** What had the keyboard is gone. Keys must not fall through to a notebook's shortcuts. */
function refocus(root, gone) {
  const sameField = gone.name && root.querySelector(`[name="${CSS.escape(gone.name)}"]`);
  const choices = [...root.querySelectorAll("[data-first]"), sameField, root];
  choices.find((choice) => choice?.getClientRects?.().length)?.focus({ preventScroll: true });
}

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** An element for a script's own use. What a screen shows comes as trees. */
function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

function pause(milliseconds) {
  return new Promise((done) => setTimeout(done, milliseconds));
}
