// A lesson's step. The kernel sends HTML; this file patches it in and reports what is pressed.

const MAX_UPLOAD = 200_001; // one byte more than the kernel takes, so that it can say why not
const SET_BY_PAGE = ["open"];

/** Make `old` look like `wanted`, keeping focus, typed text, open folds and running animations. */
function patch(old, wanted) {
  const keyOf = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;
  const spare = [...old.childNodes];
  const next = [...wanted.childNodes].map((node) => {
    const at = spare.findIndex((other) => keyOf(other) === keyOf(node));
    if (at < 0) return node;
    const [kept] = spare.splice(at, 1);
    if (kept.nodeType !== Node.ELEMENT_NODE) {
      kept.nodeValue = node.nodeValue;
      return kept;
    }
    for (const { name } of [...kept.attributes]) {
      if (!SET_BY_PAGE.includes(name) && !node.hasAttribute(name)) kept.removeAttribute(name);
    }
    for (const { name, value } of node.attributes) {
      if (kept.getAttribute(name) !== value) kept.setAttribute(name, value);
    }
    patch(kept, node);
    return kept;
  });
  for (const node of spare) node.remove();
  next.forEach((node, at) => {
    if (old.childNodes[at] !== node) old.insertBefore(node, old.childNodes[at] ?? null);
  });
}

/** Walk each new token along its route, which is "x,y x,y …" and ends where it stands. */
function walkTokens(body) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const token of body.querySelectorAll("[data-route]")) {
    if (token.walked) continue;
    token.walked = true;
    const frames = token.dataset.route.split(" ").map((point) => {
      const [x, y] = point.split(",");
      return { transform: `translate(${x}px, ${y}px)`, easing: "ease-in-out" };
    });
    const duration = Number(token.dataset.pace) * (frames.length - 1);
    token.animate(frames, { duration, delay: 250, fill: "backwards" });
  }
}

async function copy(button) {
  const code = button.closest(".bl").querySelector(".bl-code");
  getSelection().selectAllChildren(code);
  // A school's server is often plain http, where the clipboard cannot be reached directly.
  const done = await navigator.clipboard?.writeText(code.textContent).then(() => true, () => false);
  if (done || document.execCommand("copy")) button.textContent = button.dataset.copied;
}

function save(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Run All leaves a notebook scrolled to its end. The first step takes the reader back up. */
function backToTheTop(el) {
  const watcher = new IntersectionObserver(([{ boundingClientRect: box }]) => {
    if (!el.isConnected) return;
    watcher.disconnect();
    const notebook = el.getRootNode().host.closest(".jp-WindowedPanel-outer");
    if (notebook && box.top < notebook.getBoundingClientRect().top) notebook.scrollTop = 0;
  });
  setTimeout(() => watcher.observe(el), 200);
}

function remember(key, seat) {
  try {
    if (seat) sessionStorage.setItem(key, seat);
    else if (seat === "") sessionStorage.removeItem(key);
    return sessionStorage.getItem(key);
  } catch {
    return null; // storage is switched off: the nickname still finds the work
  }
}

export default {
  initialize({ model }) {
    model.on("msg:custom", (message, buffers) => {
      if (message.type === "download") save(message.name, buffers[0]);
    });
  },

  render: isolated((view) => {
    const { model, el } = view;
    el.classList.add("bl-lesson");
    const body = frame(view, "bl-step");
    body.tabIndex = -1;
    const send = (action, fields = {}) => model.send({ type: "do", action, fields });

    watch(model, "html", (html) => {
      const wanted = document.createElement("template");
      wanted.innerHTML = html;
      const focused = body.contains(focusNear(body)) ? focusNear(body) : null;
      patch(body, wanted.content);
      if (focused && !focused.offsetParent) {
        // What had the keyboard is gone. Keys must not fall through to the notebook's shortcuts.
        const next = focused.name && body.querySelector(`input[name="${focused.name}"]`);
        const shown = [body.querySelector("[data-focus]"), next, body].find((e) => e?.offsetParent);
        shown?.focus({ preventScroll: true });
      }
      walkTokens(body);
    });
    watch(model, "projector", (on) => {
      el.classList.toggle("bl-projector", on);
    });

    if (body.querySelector(".bl-tools")) backToTheTop(el);

    const memory = model.get("memory");
    const known = remember(memory, model.get("seat") || null);
    if (known && !model.get("seat")) send("recall", { value: known });
    model.on("change:seat", () => remember(memory, model.get("seat")));

    body.addEventListener("submit", (event) => event.preventDefault());
    body.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !event.target.matches("form input")) return;
      // The notebook keeps Enter from submitting a form. Of several choices, it presses none.
      event.preventDefault();
      const choices = event.target.form.querySelectorAll("[data-do]");
      if (choices.length === 1) choices[0].click();
    });
    body.addEventListener("click", (event) => {
      const button = event.target.closest("button");
      if (button?.dataset.copied) copy(button);
      if (button && "pick" in button.dataset) button.nextElementSibling.click();
      if (!button?.dataset.do) return;
      const fields = Object.fromEntries(button.form ? new FormData(button.form) : []);
      send(button.dataset.do, { ...fields, value: button.value });
    });

    // A dragged slider reports at most every 120 ms, so that a slow kernel keeps up.
    const waiting = new Set();
    body.addEventListener("input", ({ target }) => {
      if (target.type !== "range" || waiting.has(target)) return;
      waiting.add(target);
      setTimeout(() => {
        waiting.delete(target);
        send("turn", { knob: target.name, value: target.value });
      }, 120);
    });
    body.addEventListener("change", async ({ target }) => {
      const file = target.files?.[0];
      if (!file) return;
      const bytes = new Uint8Array(await file.slice(0, MAX_UPLOAD).arrayBuffer());
      send("upload", { value: btoa(Array.from(bytes, (b) => String.fromCharCode(b)).join("")) });
      target.value = "";
    });
  }),
};
