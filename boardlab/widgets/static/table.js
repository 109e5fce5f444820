// The game table. All that it shows comes from the kernel as trees, and every click goes back.
// Needs dom.js, plot.js, patch.js, board.js and tokens.js.

function layOut(view) {
  const parts = {};
  const part = (name, className = "") => (parts[name] = h("div", { class: className }));
  const layer = (name) => (parts[name] = svg("g"));
  const layers = ["drawing", "marks", "overlay", "tokens", "targets"].map(layer);
  parts.svg = boardFrame(layers);
  parts.inside = h(
    "div",
    { class: "bl-inside", tabindex: -1 },
    part("players"),
    part("offer"),
    part("middle", "bl-middle"),
  );
  parts.file = h("input", { type: "file", accept: ".json,application/json", hidden: true });
  parts.root = fill(
    frame(view, "bl-table"),
    (parts.play = h(
      "div",
      { class: "bl-play" },
      h("div", { class: "bl-board" }, parts.svg, parts.inside),
      h(
        "div",
        { class: "bl-side" },
        part("toolbar"),
        part("tabs"),
        h("div", { class: "bl-tab", role: "tabpanel" }, part("chart"), part("text", "bl-tab-text")),
        part("pace"),
        part("log", "bl-log-box"),
      ),
    )),
    part("setup"),
    parts.file,
  );
  view.el.classList.add("bl-has-table");
  return parts;
}

function listen(parts, send, state) {
  const { root } = parts;
  forward(root, (message) => (message.type === "choose_file" ? parts.file.click() : send(message)));
  root.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.repeat && (key === "Enter" || key === " ") && target.localName !== "input") {
      event.preventDefault(); // a held key would play turn after turn
    } else if (key === "Escape") {
      root.querySelector("[data-close]")?.click();
    } else {
      steerByKey(event, send);
    }
  });
  let pointing;
  for (const kind of ["pointerover", "focusin"]) {
    parts.targets.addEventListener(kind, ({ target }) => {
      clearTimeout(pointing);
      if (!state.followsPointer) return;
      pointing = setTimeout(() => send({ type: "point", square: Number(target.dataset.square) }), 120);
    });
  }
  parts.targets.addEventListener("pointerout", () => clearTimeout(pointing));
}

/** Keep the keyboard on what is asked next, but never take it from elsewhere on the page. */
function followWithFocus(parts, had, moved) {
  const area = parts.setup.firstChild ? parts.setup : parts.middle;
  const lost = !parts.root.contains(focusNear(parts.root)) || !had.checkVisibility();
  const dialog = area.querySelector("[role=dialog]");
  const inPanel = parts.inside.contains(had) && !dialog?.contains(had);
  const opened = dialog && had.dataset.square;
  if (!lost && !opened && !(inPanel && (moved || had === parts.inside))) return;
  const choices = ["[data-first]", ".bl-primary:enabled", "[data-close]"];
  const next = choices.map((choice) => area.querySelector(choice)).find(Boolean);
  (next ?? parts.inside).focus({ preventScroll: true });
}

function runClocks(root, since) {
  for (const clock of root.querySelectorAll("[data-seconds]")) {
    const left = Math.max(0, Math.ceil(clock.dataset.seconds - (performance.now() - since) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  }
}

function render(view) {
  const { model, signal } = view;
  const parts = layOut(view);
  const draw = plotter(view, parts.chart);
  const placeTokens = tokenLayer(parts.tokens);
  const state = { id: Math.random() };
  const send = (message, buffers) =>
    model.send({ ...message, revision: state.revision, view: state.id }, undefined, buffers);
  const onJson = (trait, use) => watch(model, trait, (json) => json && use(JSON.parse(json)));
  let botTimer, workTimer;

  onJson("_board", ({ drawing, targets, middle, label }) => {
    show(parts.drawing, drawing);
    show(parts.targets, targets);
    parts.svg.setAttribute("aria-label", label);
    fitInside(parts.inside, middle);
  });
  onJson("_marks", (marks) => show(parts.marks, marks));
  onJson("_scene", (scene) => {
    const had = parts.root.contains(focusNear(parts.root)) && focusNear(parts.root);
    const moved = scene.revision !== state.revision;
    for (const name of ["players", "offer", "middle", "toolbar", "pace", "setup"]) {
      show(parts[name], scene[name]);
    }
    parts.play.hidden = Boolean(scene.setup);
    const walking = placeTokens(scene.tokens);
    Object.assign(state, { revision: scene.revision, maxUpload: scene.maxUpload, since: performance.now() });
    parts.root.dataset.revision = scene.revision;
    runClocks(parts.root, state.since);
    if (had) followWithFocus(parts, had, moved);
    clearTimeout(botTimer);
    if (scene.botPause != null) botTimer = setTimeout(() => send({ type: "step" }), walking + scene.botPause);
  });
  onJson("_side", (side) => {
    for (const name of ["log", "tabs", "text", "overlay"]) show(parts[name], side[name]);
    state.followsPointer = side.followsPointer;
    clearTimeout(workTimer);
    if (side.busy) workTimer = setTimeout(() => send({ type: "work", slice: side.busy }), 30);
  });
  watch(model, "_figure", (json) => {
    parts.chart.hidden = !json;
    draw(json);
  });
  exchangeFiles(model, parts.file, send, state);

  listen(parts, send, state);
  if (!model.get("_side")) send({ type: "ready" });
  if (parts.root.querySelector("[data-seconds]")) send({ type: "clock" });
  const clock = setInterval(() => runClocks(parts.root, state.since), 1000);
  signal.addEventListener("abort", () => [clock, botTimer, workTimer].forEach(clearTimeout));
}

export default { render: isolated(render) };
