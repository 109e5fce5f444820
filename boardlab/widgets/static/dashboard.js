// The teacher's dashboard. The kernel sends every sentence and figure in `_view`.

const CHARTS = ["outcomes", "predictions", "running"];

function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", class: "bl-button", onclick, ...attributes }, label);
}

function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** One message for all files. Those past a limit go by name only, and the kernel says why. */
async function filesMessage(chosen, limits) {
  const files = [];
  const buffers = [];
  let room = limits.upload;
  for (const file of chosen) {
    const fits = file.size <= Math.min(limits.file, room);
    const content = fits ? await file.arrayBuffer().catch(() => null) : null; // a folder fails
    if (content) {
      buffers.push(content);
      room -= file.size;
    }
    files.push({ name: file.name, size: file.size, sent: Boolean(content) });
  }
  return [{ type: "files", files }, undefined, buffers];
}

function tilesOf(group) {
  const tile = ({ kind, label, value }) =>
    h("div", { class: `bl-dash-tile bl-dash-${kind}` }, h("b", {}, value), h("span", {}, label));
  const [amounts, figures] = [group.tiles.slice(0, 2), group.tiles.slice(2)];
  return [
    h("div", { class: "bl-dash-amounts" }, amounts.map(tile)),
    h("div", { class: "bl-dash-figures" }, h("p", {}, group.quantity), figures.map(tile)),
  ];
}

function tableOf(state, words, lang, send) {
  const { rows, chosen } = state.group;
  const columns = ["nickname", "prediction", "result", "total", "tries", "remarks"];
  const order = new Intl.Collator(lang, { numeric: true }).compare;
  const line = ({ code, nickname, counted, cells, remarks }) =>
    h(
      "tr",
      { class: counted ? "" : "bl-dash-aside" },
      h(
        "th",
        { scope: "row" },
        button(nickname, () => send("choose", { code: code === chosen ? "" : code }), {
          class: "bl-dash-name",
          title: words.choose,
          disabled: !counted,
          "aria-pressed": code === chosen,
          "data-key": code,
        }),
      ),
      cells.map((cell) => h("td", {}, cell)),
      h("td", { class: "bl-dash-remarks" }, remarks),
      h(
        "td",
        {},
        !state.simulated &&
          // The next row moves under the pointer, so a double click would remove two.
          button("×", (event) => event.detail < 2 && send("remove", { code }), {
            class: "bl-dash-name",
            title: words.remove,
            "aria-label": `${words.remove}: ${nickname}`,
          }),
      ),
    );
  return h(
    "table",
    {},
    h("thead", {}, h("tr", {}, columns.map((name) => h("th", {}, words[name])), h("td"))),
    h("tbody", {}, [...rows].sort((a, b) => order(a.nickname, b.nickname)).map(line)),
  );
}

function render(view) {
  const { model, el, signal } = view;
  const words = model.get("_words");
  const root = frame(view, "bl-dash");
  const ticket = Math.random(); // an answer is for the view that asked
  const send = (type, content = {}) => model.send({ type, ticket, ...content });
  const part = (name, attributes) => h("div", { class: `bl-dash-${name}`, ...attributes });
  let state;
  let projected = CHARTS[0];

  const sendText = (text) => text.trim() && send("paste", { text: text.slice(0, state.limits.file + 1) });
  const sendFiles = async (files) =>
    files.length && model.send(...(await filesMessage([...files], state.limits)));

  // Made once, so that a redraw loses neither what is being typed nor the charts.
  const box = h("textarea", {
    class: "bl-input",
    rows: 2,
    placeholder: words.paste,
    "aria-label": words.paste,
    spellcheck: "false",
  });
  const picker = h("input", {
    type: "file",
    multiple: true,
    hidden: true,
    onchange: () => sendFiles(picker.files).then(() => (picker.value = "")),
  });
  const entry = fill(
    part("entry"),
    box,
    button(words.add, () => sendText(box.value), { class: "bl-button bl-primary" }),
    button(words.open, () => picker.click()),
    picker,
  );
  const [top, notes, tiles, tabs, table, tools] = ["top", "notes", "tiles", "tabs", "table", "tools"].map(
    (name) => part(name),
  );
  const report = part("report", { role: "status" });
  const caption = h("p", { class: "bl-muted" });
  const panels = {};
  const draw = {};
  for (const name of CHARTS) {
    const plot = h("div");
    draw[name] = plotter(view, plot);
    const title = h("h4", {}, words[name]);
    panels[name] = h("section", { class: `bl-dash-${name}` }, title, plot, name === CHARTS[0] && caption);
  }
  const charts = fill(part("charts"), Object.values(panels));
  fill(root, top, entry, report, notes, tiles, tabs, charts, table, tools);

  root.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    if (box.value.trim()) return; // half a typed code is left to be finished
    event.preventDefault();
    event.stopPropagation();
    if (text) sendText(text);
    else sendFiles(event.clipboardData.files);
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    root.addEventListener(type, (event) => {
      event.preventDefault();
      event.stopPropagation();
      root.classList.toggle("bl-dash-dropping", type === "dragover");
      if (type !== "drop") return;
      sendFiles(event.dataTransfer.files);
      if (!event.dataTransfer.files.length) sendText(event.dataTransfer.getData("text/plain"));
    });
  }
  model.on("msg:custom", (message, buffers) => {
    if (message.ticket !== ticket) return;
    if (message.type === "download") saveFile(message.name, buffers[0]);
    if (message.type === "taken") box.value = "";
  });

  function project(on) {
    send("switch", { name: "projector", on });
    // Where full screen is refused, the large type still shows in the page.
    if (on) el.requestFullscreen?.().catch(() => {});
    else if (el.getRootNode().fullscreenElement === el) document.exitFullscreen();
  }
  el.addEventListener(
    "fullscreenchange",
    () => el.getRootNode().fullscreenElement !== el && state.projector && project(false),
    { signal },
  );

  function drawTop() {
    const choices = state.lessons.map(([code, name]) => h("option", { value: code }, name));
    const chooser = { class: "bl-input", value: state.code, "aria-label": words.lesson, "data-key": "lesson" };
    fill(
      top,
      state.projector || choices.length === 1
        ? h("h3", {}, state.heading)
        : h("select", { ...chooser, onchange: (event) => send("show", { code: event.target.value }) }, choices),
      h("span", { class: "bl-dash-code", title: words.code_hint }, words.code, " ", h("b", {}, state.code)),
      h(
        "span",
        { class: "bl-row" },
        button(
          state.theory ? words.hide_theory : words.show_theory,
          () => send("switch", { name: "theory", on: !state.theory }),
          { "data-key": "theory" },
        ),
        button(state.projector ? words.leave : words.projector, () => project(!state.projector), {
          "data-key": "projector",
        }),
      ),
    );
  }

  function drawNotes() {
    const simulate = (label, on) => button(label, () => send("simulate", { on }), { "data-key": label });
    const note = (kind, ...children) => h("div", { class: `bl-dash-note bl-dash-${kind}` }, children);
    fill(
      notes,
      state.simulated &&
        note("simulated", h("b", {}, words.simulated), simulate(words.again, true), simulate(words.real, false)),
      state.problems.length > 0 &&
        note(
          "problems",
          h("b", {}, words.problems),
          button(words.dismiss, () => send("dismiss")),
          h("ul", {}, state.problems.map((problem) => h("li", {}, problem))),
        ),
      state.apart.length > 0 &&
        note("apart", words.apart, state.apart.map(([code, name]) => button(name, () => send("show", { code })))),
      !state.group &&
        note(
          "empty",
          h("p", { class: "bl-dash-question" }, state.question),
          state.projector && h("p", { class: "bl-dash-code" }, words.code, " ", h("b", {}, state.code)),
          h("p", { class: "bl-muted" }, words.empty),
          state.teacher && simulate(words.simulate, true),
        ),
    );
  }

  function drawGroup() {
    const { group, projector } = state;
    for (const element of [tiles, charts, table]) element.hidden = !group;
    tabs.hidden = !group || !projector;
    for (const name of CHARTS) {
      panels[name].hidden = projector && name !== projected;
      draw[name](group?.figures[name] ?? "");
    }
    if (!group) return;
    const tab = (name) =>
      button(words[name], () => ((projected = name), redraw()), {
        "aria-pressed": name === projected,
        "data-key": name,
      });
    fill(tabs, CHARTS.map(tab));
    fill(tiles, tilesOf(group));
    fill(table, tableOf(state, words, model.get("lang"), send));
    caption.textContent = group.caption;
  }

  function drawTools() {
    const download = (label, what, kind, attributes) =>
      button(label, () => send("download", { what, kind }), { "data-key": what + kind, ...attributes });
    const formats = (what, attributes) => [
      download("Excel", what, "xlsx", attributes),
      download("CSV", what, "csv", attributes),
    ];
    const set = (name, ...children) =>
      h("div", { class: "bl-row", role: "group", "aria-label": words[name] }, h("span", {}, words[name]), children);
    fill(
      tools,
      set("export", formats("results", { disabled: !state.any })),
      set("template", formats("template")),
      state.teacher && set("print", state.printables.map(([game, name]) => download(name, "print", game))),
      h(
        "div",
        { class: "bl-row" },
        button(words.clear, () => send("clear"), { disabled: !state.any || state.simulated }),
        state.undo && button(words.undo, () => send("undo")),
      ),
    );
  }

  function redraw() {
    state = model.get("_view");
    if (!state.code) return;
    const focused = root.contains(focusNear(root)) && focusNear(root).dataset.key;
    root.classList.toggle("bl-dash-projector", state.projector);
    report.textContent = state.report;
    drawTop();
    drawNotes();
    drawGroup();
    drawTools();
    const again = [...root.querySelectorAll("[data-key]")].find((one) => one.dataset.key === focused);
    again?.focus({ preventScroll: true });
  }

  el.classList.add("bl-dash-frame");
  watch(model, "_view", redraw);
}

export default { render: isolated(render) };
