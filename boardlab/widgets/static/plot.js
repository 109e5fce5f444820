// Plotly figures in any widget. Needs dom.js.

const PLOTLY_REQUEST = "boardlab:plotly.js";
const PLOT_SEPARATORS = { en: ".,", hu: ",\u00a0" };
const PLOT_CONFIG = {
  displayModeBar: false,
  showTips: false,
  typesetMathJax: false,
  showAxisDragHandles: false,
};

/**
 * const draw = plotter(view, element); draw(json)
 *
 * `view` is the argument of render(), and `json` comes from figure_json(); "" clears the chart.
 * The chart fills the element, which is as high as the figure asks unless your CSS says otherwise.
 * `events` are plotly's, as in {plotly_click: handler}. It lasts as long as the view does, or until
 * draw.dispose(). The element has aria-busy="false" once the last figure given is painted.
 */
function plotter(view, element, events = {}) {
  const canvas = h("div", { class: "bl-plot-canvas" });
  element.classList.add("bl-plot");
  element.setAttribute("role", "img");
  element.append(canvas);

  let Plotly, figure, listening, scheduled, disposed;

  // A frame later, so that the board is painted first and a burst of figures is drawn once.
  function schedule() {
    element.setAttribute("aria-busy", Boolean(figure));
    if (scheduled || !Plotly) return;
    scheduled = true;
    requestAnimationFrame(() => setTimeout(paint));
  }

  async function paint() {
    scheduled = false;
    const { clientWidth: width, clientHeight: height } = element;
    if (disposed) return;
    if (!width || !height) {
      // Hidden, perhaps for less than a frame. Observing afresh calls back as soon as it shows.
      size.unobserve(element);
      return size.observe(element);
    }
    if (!figure) {
      listening = false;
      return Plotly.purge(canvas);
    }
    const { data, layout } = structuredClone(figure); // plotly writes into what it is given
    const look = {
      separators: PLOT_SEPARATORS[view.model.get("lang")],
      ...withWrappedTitle(layout ?? {}, width),
      template: plotTemplate(element),
      width,
      height,
    };
    if (look.showlegend === false && canvas.querySelector(".legend")) {
      // plotly would go on keeping room for the last figure's legend.
      listening = false;
      Plotly.purge(canvas);
    }
    await Plotly.react(canvas, data, look, PLOT_CONFIG);
    if (disposed || !figure) return;
    if (!listening) for (const [name, handler] of Object.entries(events)) canvas.on(name, handler);
    listening = true;
    if (!scheduled) element.setAttribute("aria-busy", false);
  }

  function draw(json) {
    figure = json && typeof json === "string" ? JSON.parse(json) : json;
    const height = figure?.layout?.height;
    element.style.setProperty("--bl-plot-height", height ? `${height}px` : "");
    element.setAttribute("aria-label", plotLabel(figure?.layout));
    element.classList.toggle("bl-plot-empty", !figure);
    schedule();
  }

  const size = new ResizeObserver(() => element.clientWidth && element.clientHeight && schedule());
  const theme = new MutationObserver(schedule);
  size.observe(element);
  theme.observe(document.body, { attributeFilter: ["data-jp-theme-light", "data-vscode-theme-kind"] });

  draw.dispose = () => {
    disposed = true;
    size.disconnect();
    theme.disconnect();
    Plotly?.purge(canvas);
    canvas.remove();
    view.signal.removeEventListener("abort", draw.dispose);
  };
  view.signal.addEventListener("abort", draw.dispose);

  loadPlotly(view).then((loaded) => {
    Plotly = loaded;
    // plotly.js puts its styles into the document, from where they cannot reach a shadow root.
    const rules = [...document.getElementById("plotly.js-style-global").sheet.cssRules];
    element.append(h("style", {}, rules.map((rule) => rule.cssText)));
    schedule();
  });
  return draw;
}

/**
 * The page's one copy of plotly.js. Every waiting view asks, since any one's kernel may be dead or
 * busy; they share a ticket, and a kernel answers a ticket once.
 */
function loadPlotly({ model, signal }) {
  const page = (globalThis[Symbol.for(PLOTLY_REQUEST)] ??= plotlyDelivery());
  if (page.received) return page.loaded;

  const ask = () => {
    try {
      model.send({ type: PLOTLY_REQUEST, ticket: page.ticket });
    } catch {
      // The connection has closed, as it does when the page is left. If it is not, a retry follows.
    }
  };
  page.waiting.add(ask);
  model.on("msg:custom", (message, buffers) => {
    if (message.type === PLOTLY_REQUEST) page.receive(buffers[0]);
  });
  signal.addEventListener("abort", () => {
    page.waiting.delete(ask);
    page.askAgain(); // the answer may have been on its way to this view
  });
  ask();
  return page.loaded;
}

function plotlyDelivery() {
  const page = { waiting: new Set(), ticket: Math.random(), received: false };
  let pause;
  page.askAgain = () => {
    if (page.received) return;
    page.ticket = Math.random();
    clearTimeout(pause); // clearing many outputs at once asks once
    pause = setTimeout(() => page.waiting.forEach((ask) => ask()), 50);
  };
  const retry = (seconds) => {
    if (page.received) return;
    setTimeout(() => (page.askAgain(), retry(2 * seconds)), 1000 * seconds);
  };
  retry(20); // a dropped connection can lose the question or the answer
  page.loaded = new Promise((resolve) => {
    page.receive = (gzipped) => {
      if (page.received) return;
      page.received = true;
      page.waiting.clear();
      resolve(runPlotly(gzipped));
    };
  });
  return page;
}

async function runPlotly(gzipped) {
  const stream = new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "text/javascript;charset=utf-8" };
  const src = URL.createObjectURL(await new Response(stream, { headers }).blob());
  await new Promise((onload, onerror) => document.head.append(h("script", { src, onload, onerror })));
  URL.revokeObjectURL(src);
  return globalThis.Plotly;
}

function plotTemplate(element) {
  const style = getComputedStyle(element);
  const colour = (name) => style.getPropertyValue(`--bl-${name}`).trim();
  const axis = {
    automargin: true,
    gridcolor: colour("grid"),
    linecolor: colour("line"),
    zerolinecolor: colour("line"),
    exponentformat: "none",
    separatethousands: true,
    title: { standoff: 6, font: { size: 12, color: colour("muted") } },
  };
  return {
    layout: {
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      font: { family: style.fontFamily, color: colour("text"), size: 12 },
      hoverlabel: { bgcolor: colour("panel"), font: { color: colour("text") }, namelength: -1 },
      annotationdefaults: { arrowcolor: colour("muted") },
      shapedefaults: { line: { color: colour("muted") } },
      dragmode: false, // a finger on a chart scrolls the page
      xaxis: { ...axis, showgrid: false },
      yaxis: axis,
    },
    data: {
      bar: [{ error_y: { color: colour("text") } }],
      scatter: [{ error_y: { color: colour("text") } }],
    },
  };
}

/** Plotly cuts a long title off; this breaks it into lines, and makes room for them. */
function withWrappedTitle(layout, width) {
  if (!layout.title?.text) return layout;
  const size = layout.title.font?.size ?? 17;
  const letters = (width - 16) / (0.54 * size);
  const lines = [];
  for (const paragraph of layout.title.text.split("<br>")) {
    lines.push("");
    for (const word of paragraph.match(/(?:<[^>]*>|[^ ])+/g) ?? []) {
      const longer = `${lines.at(-1)} ${word}`.trim();
      if (lines.at(-1) && plotText(longer).length > letters) lines.push(word);
      else lines[lines.length - 1] = longer;
    }
  }
  if (lines.length === 1) return layout;
  const top = { y: 1, yref: "container", yanchor: "top", pad: { t: size + 6 } };
  return {
    ...layout,
    title: { ...layout.title, ...top, text: lines.join("<br>") },
    margin: { ...layout.margin, t: (layout.margin?.t ?? 60) + 1.3 * size * (lines.length - 1) },
  };
}

/** What a screen reader says of a chart. */
function plotLabel(layout) {
  const titles = [layout, layout?.yaxis, layout?.xaxis].map((part) => part?.title?.text);
  return titles.filter(Boolean).map(plotText).join("; ");
}

/** Plotly's markup as the text that it shows. */
function plotText(markup) {
  const named = { amp: "&", lt: "<", gt: ">" };
  return markup
    .replace(/<[^>]*>/g, (tag) => (tag === "<br>" ? " " : ""))
    .replace(/&(?:#(\d{1,4})|(amp|lt|gt));/g, (_, code, name) => named[name] ?? String.fromCharCode(code));
}
