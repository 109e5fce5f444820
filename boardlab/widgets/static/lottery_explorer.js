// The lottery explorer. Needs dom.js, plot.js and patch.js.

function render(view) {
  const { model } = view;
  const [controls, graph] = [h("div"), h("div")];
  const charts = [h("div"), h("div")];
  const root = fill(frame(view, "bl-lottery"), controls, h("div", { class: "bl-lottery-charts" }, charts), graph);
  const draws = charts.map((chart) => plotter(view, chart));
  watch(model, "_controls", (json) => json && show(controls, JSON.parse(json)));
  watch(model, "_graph", (json) => json && show(graph, JSON.parse(json)));
  watch(model, "_figures", (figures) => figures.forEach((json, index) => draws[index](json)));
  // Here quick clicks are meant: each buys more tickets.
  forward(root, (message) => model.send(message), 0);
}

export default { render: isolated(render) };
