// The board editor. All that it shows comes from the kernel as trees.
// Needs dom.js, patch.js and board.js.

const TYPING_PAUSE_MS = 250;

function layOut(view) {
  const parts = {};
  const part = (name, attributes) => (parts[name] = h("div", attributes));
  const layers = ["drawing", "overlay", "targets"].map((name) => (parts[name] = svg("g")));
  parts.svg = boardFrame(layers);
  parts.file = h("input", { type: "file", accept: ".toml,.txt", hidden: true });
  const side = h(
    "div",
    { class: "bl-side" },
    part("offer"),
    part("toolbar"),
    part("tabs"),
    part("form", { class: "bl-editor-scroll", role: "tabpanel" }),
    part("mistake", { class: "bl-error", role: "alert" }),
    part("notice", { class: "bl-editor-notice", role: "status" }),
  );
  const board = h("div", { class: "bl-board" }, parts.svg, part("middle", { class: "bl-inside" }));
  parts.editing = h("div", { class: "bl-play" }, board, side);
  parts.root = fill(frame(view, "bl-table bl-editor"), parts.editing, part("back"), parts.file);
  // Outside the root, which would take the table's clicks for its own.
  view.el.append(part("table"));
  view.el.classList.add("bl-has-table");
  return parts;
}

/** Keystrokes wait for a pause, or for any other message, so that "1500" is not first "1". */
function afterTyping(root, send) {
  let waiting, timer;
  const flush = () => {
    clearTimeout(timer);
    if (waiting) send(waiting);
    waiting = null;
  };
  root.addEventListener("focusout", flush);
  return (message) => {
    const field = message.type === "field" && root.querySelector(`[name="${message.name}"]`);
    if (waiting?.name !== message.name) flush();
    if (!field?.matches?.("input:not([type=checkbox])")) return send(message);
    waiting = { ...message, typed: true };
    clearTimeout(timer);
    timer = setTimeout(flush, TYPING_PAUSE_MS);
  };
}

function listen(parts, send) {
  const { root, file } = parts;
  const pass = afterTyping(root, send);
  forward(root, (message) => (message.type === "choose_file" ? file.click() : pass(message)), 150);
  root.addEventListener("keydown", (event) => steerByKey(event, pass));
}

function showScene(parts, scene) {
  const focused = parts.root.contains(focusNear(parts.root)) && focusNear(parts.root).name;
  const form = parts.form.firstChild;
  const entries = form?.querySelectorAll("[data-entry]").length;
  const names = ["overlay", "targets", "middle", "offer", "toolbar", "tabs", "form", "back"];
  for (const name of [...names, "mistake", "notice"]) show(parts[name], scene[name]);
  parts.svg.setAttribute("aria-label", scene.label);
  const now = parts.form.querySelectorAll("[data-entry]");
  if (form !== parts.form.firstChild) parts.form.scrollTop = 0;
  else if (now.length > entries) now[now.length - 1].scrollIntoView({ block: "nearest" });
  // A list of choices is made anew when its length changes.
  if (focused && !focusNear(parts.root)) {
    parts.root.querySelector(`[name="${focused}"]`)?.focus();
  }
}

function showTables({ model, host, signal }, parts) {
  let shown;
  watch(model, "_table", async (table) => {
    shown?.abort();
    const mine = (shown = new AbortController());
    parts.editing.hidden = Boolean(table);
    parts.back.hidden = !table;
    const el = h("div");
    fill(parts.table, table && el);
    if (!table) return;
    const widget = await host.getWidget(table);
    if (!mine.signal.aborted) await widget.render({ el, signal: mine.signal });
  });
  signal.addEventListener("abort", () => shown?.abort());
}

function render(view) {
  const { model } = view;
  const parts = layOut(view);
  const state = { id: Math.random() };
  const send = (message, buffers) =>
    model.send({ ...message, revision: state.revision, view: state.id }, undefined, buffers);
  const onJson = (trait, use) => watch(model, trait, (json) => json && use(JSON.parse(json)));

  onJson("_drawing", ({ drawing, middle }) => {
    show(parts.drawing, drawing);
    fitInside(parts.middle, middle);
  });
  onJson("_scene", (scene) => {
    Object.assign(state, { revision: scene.revision, maxUpload: scene.maxUpload });
    showScene(parts, scene);
  });
  exchangeFiles(model, parts.file, send, state);
  showTables(view, parts);
  listen(parts, send);
}

export default { render: isolated(render) };
