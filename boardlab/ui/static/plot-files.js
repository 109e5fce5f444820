// The control on every chart that saves it: as a picture for a handout, or as its numbers.

const HANDOUT = { width: 680, height: 400, scale: 3 };
const HANDOUT_COLOURS = { text: "#1c2128", muted: "#59626e", line: "#b9c0c9", grid: "#e0e3e8" };

/** `chart()` gives plotly, the element that it has drawn in, and the figure. */
function saveControl(view, chart) {
  const toggle = h("button", { type: "button", class: "bl-plot-toggle", "aria-expanded": false });
  const control = h("div", { class: "bl-plot-save" }, toggle);
  toggle.innerHTML = '<svg viewBox="0 0 16 16" aria-hidden="true"><path d="M8 2v8M4.5 6.5 8 10l3.5-3.5M3 13.5h10"/></svg>';

  function show(open) {
    const choices = { csv: view.part("frame").chart.numbers, svg: "SVG", png: "PNG" };
    toggle.setAttribute("aria-expanded", open);
    while (toggle.nextSibling) toggle.nextSibling.remove();
    for (const [format, label] of open ? Object.entries(choices) : []) {
      const button = control.appendChild(h("button", { type: "button", class: "bl-button" }, label));
      button.onclick = () => (toggle.focus(), show(false), save(format));
    }
  }

  async function save(format) {
    const { Plotly, canvas, figure } = chart();
    const name = plotLabel(figure).replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60).replace(/^-|-$/g, "");
    const content =
      format === "csv"
        ? csvText(chartRows(canvas, view.part("frame").chart), view.lang)
        : await handout(Plotly, canvas, figure, format, view.lang);
    saveFile(`${name || "boardlab"}.${format}`, content);
  }

  const label = () => (toggle.title = toggle.ariaLabel = view.part("frame").chart.save);
  listenUntil(view.signal, view.root, "drawn", label);
  listenUntil(view.signal, view.root, "click", (event) => event.composedPath().includes(control) || show(false));
  toggle.onclick = () => show(!toggle.nextSibling);
  control.onkeydown = (event) => {
    if (event.key !== "Escape" || !toggle.nextSibling) return;
    event.stopPropagation();
    toggle.focus();
    show(false);
  };
  label();
  return control;
}

/** The same size and dark on white, whatever the page's theme and the width of the screen. */
async function handout(Plotly, canvas, { layout: given }, format, lang) {
  const { width, scale } = HANDOUT;
  const height = Math.max(given.height ?? 0, HANDOUT.height);
  const template = plotTemplate((name) => HANDOUT_COLOURS[name], "Arial, Helvetica, sans-serif");
  const layout = { separators: PLOT_SEPARATORS[lang], ...withWrappedTitle(given, width), template, paper_bgcolor: "#ffffff" };
  const figure = JSON.parse(JSON.stringify({ data: canvas.data, layout }));
  const image = await Plotly.toImage(figure, { format, width, height, scale: format === "png" ? scale : 1, imageDataOnly: true });
  return format === "svg" ? image : Uint8Array.from(atob(image), (letter) => letter.charCodeAt(0));
}

/** A row for each place on the axis, and a column for each series. A heat map keeps its shape. */
function chartRows({ _fullData: traces, layout }, words) {
  const listed = (values) => (values && typeof values === "object" ? Array.from(values) : []);
  const shown = traces.filter((trace) => trace.visible && !(trace.hoverinfo === "skip" && !trace.name.trim()));
  const title = (axis) => plotText(layout[`${axis}axis`]?.title?.text ?? "");
  const tick = (axis, at) => {
    const { tickvals, ticktext } = layout[`${axis}axis`] ?? {};
    const label = listed(ticktext)[listed(tickvals).indexOf(at)] ?? at;
    return typeof label === "string" ? plotText(label) : label;
  };

  const map = traces.find((trace) => trace.type === "heatmap");
  if (map) {
    const cells = listed(Array.isArray(map.text) ? map.text : map.z).map(listed);
    const labels = (axis, along) => along.map((_, at) => tick(axis, map[axis]?.[at] ?? at));
    const rows = labels("y", cells).map((label, at) => [label, ...cells[at].map((cell) => (typeof cell === "string" ? plotText(cell) : cell))]);
    return [[[title("y"), title("x")].filter(Boolean).join(" / "), ...labels("x", cells[0] ?? [])], ...rows];
  }
  // With no axes, as in a chain's graph, the numbers are those that the pointer shows.
  if (layout.xaxis?.visible === false && layout.yaxis?.visible === false) {
    return shown.flatMap((trace) => listed(trace.hovertext)).map((text) => plotText(text).split(/: (?!.*: )/));
  }

  const isLying = shown.some((trace) => trace.orientation === "h" || trace.error_x?.visible);
  const [base, along] = isLying ? "yx" : "xy";
  const head = [title(base)];
  const rows = new Map();
  const addColumn = (name, places, values, labels = []) => {
    const seen = new Map();
    places.forEach((at, index) => {
      seen.set(at, (seen.get(at) ?? 0) + 1);
      const key = `${at} ${seen.get(at)}`;
      if (!rows.has(key)) rows.set(key, { at, cells: [labels[index] ?? tick(base, at)] });
      rows.get(key).cells[head.length] = values[index];
    });
    head.push(name);
  };
  const nameOf = (trace) => plotText(trace._input.name ?? "") || title(along) || words.value;
  const isBand = (trace) => trace.fill === "toself";
  for (const trace of shown.filter((trace) => !isBand(trace))) {
    const values = listed(trace.values ?? trace[along] ?? trace[base]);
    const places = values.map((_, at) => (trace.labels ?? (trace[along] && trace[base]))?.[at] ?? at);
    addColumn(nameOf(trace), places, values, pointNames(trace));
    const { array: up, arrayminus: down = up } = trace[`error_${along}`] ?? {};
    if (!up) continue;
    addColumn(`${nameOf(trace)} (${words.low})`, places, values.map((value, at) => value - down[at]));
    addColumn(`${nameOf(trace)} (${words.high})`, places, values.map((value, at) => value + up[at]));
  }
  const places = [...rows.values()].map(({ at }) => at);
  for (const band of traces.filter(isBand)) {
    // Its outline runs along the top and back along the bottom. An unnamed one is the next line's.
    const [x, y, half] = [listed(band.x), listed(band.y), band.x.length / 2];
    const name = nameOf(band._input.name ? band : (traces[band.index + 1] ?? band));
    const edge = (values) => places.map((at) => valueAt(at, x.slice(0, half), values));
    addColumn(`${name} (${words.low})`, places, edge(y.slice(half).reverse()));
    addColumn(`${name} (${words.high})`, places, edge(y.slice(0, half)));
  }
  const levels = listed(layout.shapes).filter(({ name }) => name);
  return [
    head,
    ...[...rows.values()].map(({ cells }) => cells),
    ...levels.map((line) => [plotText(line.name), line.x0 === line.x1 ? line.x0 : line.y0]),
  ];
}

/** Where an axis has room for only some names, the pointer's label begins with each point's. */
function pointNames({ hovertemplate, hovertext, customdata }) {
  if (hovertemplate?.startsWith?.("%{hovertext}:")) return hovertext.map(plotText);
  if (hovertemplate?.startsWith?.("%{customdata[0]}:")) return customdata.map(([name]) => plotText(String(name)));
}

function valueAt(place, places, values) {
  const next = places.findIndex((at) => at >= place);
  if (next < 1 || places[next] === place) return places[next] === place ? values[next] : null;
  return values[next - 1] + ((values[next] - values[next - 1]) * (place - places[next - 1])) / (places[next] - places[next - 1]);
}

/** As `csv_bytes` in `_base/sheets.py`: Excel opens it in that language, and runs no text as a formula. */
function csvText(rows, lang) {
  const [delimiter, decimal] = lang === "hu" ? ";," : ",.";
  const written = (cell) => {
    if (typeof cell === "string") return `"${cell.replace(/^(?='*[=+\-@\t\r])/, "'").replace(/"/g, '""')}"`;
    return Number.isFinite(cell) ? String(Number(cell.toPrecision(15))).replace(".", decimal) : "";
  };
  return `\ufeff${rows.map((row) => `${Array.from(row, written).join(delimiter)}\r\n`).join("")}`;
}
