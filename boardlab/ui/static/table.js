// What the game table does in the page: tokens that hop, and the keyboard.

const HOP_MS = 85;
const LONGEST_WALK_MS = 1300;
const POINTING_PAUSE_MS = 120;
const STEP_OF_KEY = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

behaviours.walk = (token) => {
  const position = ([x, y], scale = 1) => ({ transform: `translate(${x}px, ${y}px) scale(${scale})` });
  let from;
  return ([at, via]) => {
    const stops = from && (via.length || String(from) !== String(at)) && [from, ...via, at];
    from = at;
    if (!stops || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const halfway = (index) => stops[index].map((value, axis) => (value + stops[index - 1][axis]) / 2);
    const frames = stops.flatMap((stop, index) => (index ? [position(halfway(index), 1.3), position(stop)] : position(stop)));
    token.getAnimations().forEach((earlier) => earlier.cancel());
    token.animate(frames, Math.min(Math.max(HOP_MS * (stops.length - 1), 220), LONGEST_WALK_MS));
  };
};

/** The arrow keys move among an element's children. */
behaviours.arrows = (parent) =>
  parent.addEventListener("keydown", (event) => {
    if (!(event.key in STEP_OF_KEY)) return;
    const among = [...parent.children];
    among[(among.indexOf(event.target) + STEP_OF_KEY[event.key] + among.length) % among.length].focus();
    event.preventDefault();
    event.stopPropagation(); // JupyterLab would move to another cell
  });

/** Tells the screen which square the pointer or the keyboard rests on. */
behaviours.pointing = (_, { root, send, signal }) => {
  let resting;
  const point = ({ target: { dataset } }) => {
    clearTimeout(resting);
    if (dataset.square) resting = setTimeout(send, POINTING_PAUSE_MS, { type: "point", square: Number(dataset.square) });
  };
  for (const kind of ["pointerover", "focusin"]) listenUntil(signal, root, kind, point);
};

function closeOnEscape({ root, signal }) {
  listenUntil(signal, root, "keydown", ({ key }) => key === "Escape" && root.querySelector("[data-close]")?.click());
}

/** On a phone, some buttons lie far below what they change. */
function scrollToTopOnClick({ root, signal }) {
  const scroll = ({ target }) => target.closest("[data-to-top], [data-does=upload]") && root.getBoundingClientRect().top < 0 && root.scrollIntoView();
  listenUntil(signal, root, "click", scroll);
}

/** A screen that a click has opened in another's place. */
behaviours.dialog = (element, view) => {
  closeOnEscape(view);
  scrollToTopOnClick(view);
  if (view.root.getRootNode().host.getRootNode().activeElement) element.focus({ preventScroll: true });
};

/** Keeps the keyboard on what is asked next, but never takes it from elsewhere on the page. */
behaviours.table = (table, view) => {
  const { root, signal } = view;
  let revision;
  closeOnEscape(view);
  scrollToTopOnClick(view);
  table.addEventListener("keydown", (event) => {
    // A held key would play turn after turn.
    if (event.repeat && ["Enter", " "].includes(event.key) && event.target.localName !== "input") event.preventDefault();
  });
  const follow = ({ detail: { focused } }) => {
    const moved = revision !== (revision = table.dataset.revision);
    if (!focused) return;
    const now = root.getRootNode().activeElement;
    const middle = table.querySelector(".bl-middle");
    const dialog = middle.querySelector("[role=dialog]");
    const opened = dialog && dialog !== middle.dialog;
    middle.dialog = dialog;
    const answered = moved && middle.contains(now) && !dialog?.contains(now);
    if (!(now === root || answered || (opened && now?.dataset.square))) return;
    // On a phone, a field that got the focus would cover the board with the keyboard.
    const first = matchMedia("(pointer: coarse)").matches ? "button[data-next]" : "[data-next]";
    const choices = [first, ".bl-primary:enabled", "[data-close]"].map((choice) => middle.parentNode.querySelector(choice));
    (choices.find(Boolean) ?? root).focus({ preventScroll: true });
  };
  listenUntil(signal, root, "drawn", follow);
};
