// The rules lab. The kernel sends controls, sentences and figures; this file lays them out.

const LAB_CARDS = ["chain", "length", "first", "endless"];

function knobInput(knob, send) {
  const set = (value) => send("set", { name: knob.name, value });
  if (knob.kind === "switch") {
    return h("input", { type: "checkbox", onchange: (event) => set(event.target.checked) });
  }
  const shared = { class: "bl-input", onchange: (event) => set(event.target.value) };
  if (knob.kind === "choice") return h("select", shared);
  // JupyterLab swallows Enter, so the browser reports no change for it.
  const onkeydown = ({ key, target }) =>
    key === "Enter" && target.dispatchEvent(new Event("change", { bubbles: true }));
  return h("input", { ...shared, onkeydown, inputmode: "numeric", maxlength: 20 });
}

/** Controls that are there already are kept, so that the focus stays where it is. */
function drawKnobs(box, knobs, send) {
  const keys = knobs.map((knob) => knob.name).join();
  if (box.dataset.keys !== keys) {
    box.dataset.keys = keys;
    const label = (knob) =>
      h("label", { class: `bl-lab-knob bl-lab-${knob.kind}` }, h("span"), knobInput(knob, send));
    fill(box, knobs.map(label));
  }
  knobs.forEach((knob, at) => {
    const label = box.children[at];
    const [text, input] = label.children;
    const sent = JSON.stringify(knob);
    const typing = knob.kind === "amount" && input === focusNear(input) && input.typing;
    if (typing && label.sent === sent) return;
    label.sent = sent;
    label.classList.toggle("bl-lab-changed", knob.changed);
    text.textContent = knob.label;
    input.name = knob.name;
    if (knob.kind === "choice") {
      fill(input, knob.choices.map((choice, value) => h("option", { value }, choice)));
    }
    input[knob.kind === "switch" ? "checked" : "value"] = knob.value;
  });
}

function labCard(view, name, words) {
  const card = {
    knobs: h("div", { class: "bl-lab-knobs" }),
    plot: h("div"),
    table: h("table"),
    note: h("p", { class: "bl-lab-card-note" }),
  };
  card.element = h(
    "section",
    { class: "bl-lab-card", "data-card": name },
    h("h4", {}, words[`${name}.title`]),
    h("p", { class: "bl-muted" }, words[`${name}.about`]),
    [card.plot, card.knobs, card.table, card.note],
  );
  card.draw = plotter(view, card.plot);
  return card;
}

function drawEstimates(table, lines, heads) {
  const row = ([side, value, interval]) =>
    h("tr", {}, h("th", { scope: "row" }, side), h("td", {}, value), h("td", {}, interval));
  const head = h("tr", {}, h("td"), heads.map((text) => h("th", { scope: "col" }, text)));
  fill(table, lines && [h("thead", {}, head), h("tbody", {}, lines.map(row))]);
}

export default {
  render: isolated((view) => {
    const { model } = view;
    const send = (type, more) => model.send({ type, ...more });
    const { words } = model.get("_controls");
    const boxes = { rules: h("div", { class: "bl-lab-knobs" }), table: h("div", { class: "bl-lab-knobs" }) };
    const cards = Object.fromEntries(LAB_CARDS.map((name) => [name, labCard(view, name, words)]));
    boxes.chain = cards.chain.knobs;
    const toggle = () => send(model.get("_results").running ? "stop" : "play");
    const play = h("button", { class: "bl-button bl-primary", onclick: toggle });
    const reset = h("button", { class: "bl-button", onclick: () => send("reset") }, words.reset);
    const bar = h("progress", { "aria-label": words.progress });
    const status = h("span", { class: "bl-muted bl-lab-status" });

    const body = fill(frame(view, "bl-rules-lab"), [
      h("fieldset", {}, h("legend", {}, words.table), boxes.table),
      h("fieldset", {}, h("legend", {}, words.rules), boxes.rules),
      h("div", { class: "bl-row" }, play, reset, bar, status),
      h("div", { class: "bl-lab-cards" }, Object.values(cards).map((card) => card.element)),
      h("p", { class: "bl-muted" }, words.footnote),
    ]);
    body.addEventListener("input", ({ target }) => (target.typing = true));
    body.addEventListener("change", ({ target }) => (target.typing = false));

    watch(model, "_controls", (controls) => {
      for (const [group, box] of Object.entries(boxes)) drawKnobs(box, controls[group], send);
    });
    watch(model, "_chain", ({ figure, note }) => {
      cards.chain.draw(figure);
      cards.chain.note.textContent = note;
    });
    watch(model, "_results", (results) => {
      const { played, goal, running } = results;
      play.textContent = words[running ? "stop" : played ? "more" : "play"];
      Object.assign(bar, { hidden: !running, max: goal || 1, value: played });
      status.textContent = results.status;
      for (const name of LAB_CARDS.slice(1)) {
        const [card, found] = [cards[name], results.cards[name]];
        card.draw(found?.figure ?? "");
        drawEstimates(card.table, found?.lines, [words[`${name}.value`], words.interval]);
        card.note.textContent = found ? found.note : running ? "" : words.waiting;
      }
      if (running) send("more", { played });
    });
  }),
};
