// The chain explorer. The kernel checks the table and draws lots; this shows them. Needs plot.js.

const HOP_MS = 550;
const REST_MS = 200;

/** The table. Its inputs outlive an update, so that typing is never interrupted. */
function matrixEditor(model, say) {
  const table = h("table", { class: "bl-chain-table" });
  let heads = [], names, cells, sums;

  const input = (message, kind) =>
    h("input", {
      class: `bl-input ${kind}`,
      maxlength: 200,
      spellcheck: "false",
      autocomplete: "off",
      oninput: (event) => model.send({ ...message, text: event.target.value }),
      onfocus: (event) => event.target.select(),
      // What was typed may still be on its way, so a field is refreshed only once it is left.
      onblur: () => setTimeout(() => update(model.get("_table")), 1000),
    });

  function rebuild(size) {
    const each = (make) => Array.from({ length: size }, (_, at) => make(at));
    heads = each(() => h("th", { scope: "col" }));
    names = each((row) => input({ type: "name", row }, "bl-chain-name"));
    cells = each((row) => each((column) => input({ type: "cell", row, column }, "bl-chain-cell")));
    sums = each(() => h("td", { class: "bl-chain-sum" }));
    fill(
      table,
      h("tr", {}, h("td", { class: "bl-muted" }, say.corner), heads, h("th", { scope: "col" }, say.sum)),
      each((row) =>
        h("tr", {}, h("th", { scope: "row" }, names[row]), cells[row].map((cell) => h("td", {}, cell)), sums[row]),
      ),
    );
  }

  function show(field, text, label) {
    if (field !== focusNear(field)) field.value = text;
    field.setAttribute("aria-label", label);
    field.classList.toggle("bl-chain-zero", text === "0");
  }

  function update(state) {
    if (state.names.length !== heads.length) rebuild(state.names.length);
    state.names.forEach((name, row) => {
      heads[row].textContent = name;
      show(names[row], name, `${say.state_name} ${row + 1}`);
      state.cells[row].forEach((text, at) => show(cells[row][at], text, `${name} → ${state.names[at]}`));
      const [sum, right] = state.sums[row];
      sums[row].textContent = right ? `${sum} ✓` : `${sum} ≠ 1`;
      sums[row].classList.toggle("bl-chain-wrong", !right);
    });
  }

  watch(model, "_table", update);
  return table;
}

/** The circles and arrows, and the token that hops along them. */
function chainPicture(model, say) {
  const picture = svg("svg", { class: "bl-chain-picture", role: "img", "aria-label": say.picture });
  const token = svg("circle", { class: "bl-chain-token", r: 9 });
  let drawing, lines, steps = 0;

  const seat = (state) => [drawing.places[state][0], drawing.places[state][1] - 0.62 * drawing.radius];
  const moved = ([x, y]) => `translate(${x}px, ${y}px)`;

  function circle(name, state) {
    const [x, y] = drawing.places[state];
    const shown = name.length > 10 ? `${name.slice(0, 9)}…` : name;
    return svg(
      "g",
      { class: "bl-chain-state", onclick: () => model.send({ type: "start", state }) },
      svg("title", {}, `${name}: ${say.start_here}`),
      svg("circle", { cx: x, cy: y, r: drawing.radius }),
      svg("text", { x, y, "font-size": Math.min(15, 95 / shown.length) }, shown),
    );
  }

  function place({ trail, steps: now }) {
    const [from, to] = [trail.at(-2), trail.at(-1)];
    const taken = drawing.arrows.findIndex((arrow) => arrow.source === from && arrow.target === to);
    const isOneHop = taken >= 0 && now === steps + 1;
    steps = now;
    if (to >= drawing.places.length) return;
    lines.forEach((line, at) => line.classList.toggle("bl-chain-taken", at === taken));
    token.getAnimations().forEach((animation) => animation.cancel());
    token.style.transform = moved(seat(to));
    token.dataset.state = to;
    if (isOneHop && !matchMedia("(prefers-reduced-motion: reduce)").matches) {
      const { line } = drawing.arrows[taken];
      const way = [
        { transform: moved(seat(from)) },
        ...line.map((point, at) => ({ transform: moved(point), offset: 0.15 + (0.65 * at) / line.length })),
        { transform: moved(seat(to)) },
      ];
      token.animate(way, { duration: HOP_MS, easing: "ease-in-out" });
    }
  }

  watch(model, "_drawing", (given) => {
    drawing = given;
    const [width, height] = drawing.size;
    picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
    picture.style.maxHeight = `${Math.min(1.15 * height, 400)}px`;
    lines = drawing.arrows.map(({ line, head, chance }) =>
      svg(
        "g",
        { class: "bl-chain-arrow" },
        svg("polyline", { points: line.join(" "), "stroke-width": 1 + 3 * chance }),
        svg("polygon", { points: head.join(" ") }),
      ),
    );
    const labels = drawing.arrows.map(({ label: [x, y], text }) => svg("text", { class: "bl-chain-chance", x, y }, text));
    fill(picture, lines, drawing.labelled && labels, drawing.names.map(circle), token);
    place(model.get("_walked"));
  });
  watch(model, "_walked", place);
  return picture;
}

/** Play asks for a step only after the last one has come, so a busy kernel builds no queue. */
function walkButtons({ model, signal }, say) {
  let playing = false, timer;
  const walk = (steps) => model.send({ type: "walk", steps });
  const button = (text, onclick, kind = "") => h("button", { class: `bl-button ${kind}`, onclick }, text);
  const play = button(say.play, () => setPlaying(!playing), "bl-primary bl-chain-play");
  const buttons = [
    play,
    button(say.step, () => walk(1)),
    button(say.hundred, () => walk(100)),
    button(say.ten_thousand, () => walk(10000)),
    button(say.restart, () => (setPlaying(false), model.send({ type: "restart" }))),
  ];

  function setPlaying(on) {
    playing = on;
    play.textContent = on ? say.pause : say.play;
    clearTimeout(timer);
    if (on) walk(1);
  }

  model.on("change:_walked", () => {
    clearTimeout(timer);
    if (playing) timer = setTimeout(() => walk(1), HOP_MS + REST_MS);
  });
  watch(model, "_table", ({ problem }) => {
    if (problem) setPlaying(false);
    for (const each of buttons) each.disabled = Boolean(problem);
  });
  signal.addEventListener("abort", () => setPlaying(false));
  return buttons;
}

function tableControls(model, say) {
  const sender = (type) => h("button", { class: "bl-button", onclick: () => model.send({ type }) }, say[type]);
  const [add, remove, scale] = ["add", "remove", "scale"].map(sender);
  const example = h(
    "select",
    { class: "bl-input", "aria-label": say.example, onchange: () => model.send({ type: "example", name: example.value }) },
    h("option", { value: "", hidden: true }, say.own),
    model.get("_table").examples.map((name) => h("option", { value: name }, say[`examples.${name}`])),
  );
  const start = h("select", {
    class: "bl-input",
    "aria-label": say.start,
    onchange: () => model.send({ type: "start", state: start.selectedIndex }),
  });
  watch(model, "_table", (state) => {
    example.value = state.example;
    fill(start, state.names.map((name) => h("option", {}, name))).selectedIndex = state.start;
    add.disabled = state.names.length >= state.most;
    remove.disabled = state.names.length <= 1;
    scale.disabled = state.sums.every(([, right]) => right);
  });
  return {
    choices: h("div", { class: "bl-row" }, h("label", {}, `${say.example} `, example), h("label", {}, `${say.start} `, start)),
    edits: h("div", { class: "bl-row" }, add, remove, scale),
  };
}

export default {
  render: isolated((view) => {
    const { model } = view;
    const say = model.get("_texts");
    const body = frame(view, "bl-chain");
    const chart = h("div");
    watch(model, "_chart", plotter(view, chart));
    const { choices, edits } = tableControls(model, say);
    const problem = h("div", { class: "bl-chain-problem", role: "status" });
    const facts = h("ul", { class: "bl-chain-facts bl-chain-result" });
    const count = h("b", { class: "bl-chain-count" });
    const trail = h("span", { class: "bl-muted bl-chain-trail" });

    fill(
      body,
      h(
        "div",
        { class: "bl-chain-side" },
        choices,
        h("div", { class: "bl-chain-scroll" }, matrixEditor(model, say)),
        h("div", { class: "bl-muted" }, say.help),
        edits,
        problem,
        facts,
        h("div", { class: "bl-chain-result" }, chart),
      ),
      h(
        "div",
        { class: "bl-chain-side bl-chain-result" },
        h("div", { class: "bl-row" }, walkButtons(view, say)),
        chainPicture(model, say),
        h("div", { class: "bl-chain-progress" }, count, " ", trail),
      ),
    );

    watch(model, "_table", (state) => {
      problem.textContent = state.problem;
      body.classList.toggle("bl-chain-stale", Boolean(state.problem));
    });
    watch(model, "_drawing", (drawing) => fill(facts, drawing.facts.map((fact) => h("li", {}, fact))));
    watch(model, "_walked", (walked) => {
      const names = walked.trail.map((state) => model.get("_table").names[state]);
      count.textContent = walked.text;
      trail.textContent = walked.steps ? [...(walked.steps >= names.length ? ["…"] : []), ...names].join(" → ") : "";
    });
  }),
};
