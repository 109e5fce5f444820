// Plotly figures. The host's link says where plotly.js comes from.

const PLOT_SEPARATORS = { en: ".,", hu: ",\u00a0" };
const SAVE_CONTROL_WIDTH = 26;
const PLOT_CONFIG = {
  displayModeBar: false,
  showTips: false,
  typesetMathJax: false,
  showAxisDragHandles: false,
};

/**
 * The chart fills its element, which is as high as the figure asks unless a stylesheet says
 * otherwise. It has aria-busy="false" once the last figure given is painted.
 */
behaviours.chart = (element, view) => {
  const canvas = element.appendChild(h("div", { class: "bl-plot-canvas", "aria-hidden": true }));
  let Plotly, figure, scheduled, dark;

  // A frame later, so that the board is painted first and a burst of figures is drawn once.
  function schedule() {
    element.setAttribute("aria-busy", true);
    if (scheduled || !Plotly) return;
    scheduled = true;
    requestAnimationFrame(() => setTimeout(paint));
  }

  async function paint() {
    scheduled = false;
    const { clientWidth: width, clientHeight: height } = element;
    if (view.signal.aborted) return;
    if (!width || !height) {
      // Hidden, perhaps for less than a frame. Observing afresh calls back as soon as it shows.
      size.unobserve(element);
      return size.observe(element);
    }
    const { data, layout, frames } = JSON.parse(JSON.stringify(figure)); // plotly writes into what it is given
    const style = getComputedStyle(element);
    const look = {
      separators: PLOT_SEPARATORS[view.lang],
      ...withWrappedTitle(layout, width - SAVE_CONTROL_WIDTH),
      template: plotTemplate((name) => style.getPropertyValue(`--bl-${name}`).trim(), style.fontFamily),
      width,
      height,
    };
    // plotly would go on keeping room for the last figure's legend.
    if (look.showlegend === false && canvas.querySelector(".legend")) Plotly.purge(canvas);
    await Plotly.react(canvas, { data, layout: look, frames, config: PLOT_CONFIG });
    if (!scheduled) element.setAttribute("aria-busy", false);
  }

  const size = new ResizeObserver(() => element.clientWidth && element.clientHeight && schedule());
  size.observe(element);
  const followTheme = () => dark !== (dark = view.link.dark) && schedule();
  listenUntil(view.signal, view.root, "drawn", followTheme);
  view.signal.addEventListener("abort", () => (size.disconnect(), Plotly?.purge(canvas)));

  view.link.plotly().then((loaded) => {
    // The screen may have gone while plotly.js was loading.
    if (view.signal.aborted) return;
    Plotly = loaded;
    // plotly.js puts its styles into the document, from where they cannot reach a shadow root.
    const rules = [...document.getElementById("plotly.js-style-global").sheet.cssRules];
    element.append(h("style", {}, ...rules.map((rule) => rule.cssText)));
    element.append(saveControl(view, () => ({ Plotly, canvas, figure })));
    schedule();
  });

  return (given) => {
    figure = given;
    const { height } = figure.layout;
    element.style.setProperty("--bl-plot-height", height ? `${height}px` : "");
    if (!element.given["aria-label"]) element.setAttribute("aria-label", plotLabel(figure));
    schedule();
  };
};

function runScript(src) {
  return new Promise((onload, onerror) => document.head.append(Object.assign(h("script"), { src, onload, onerror })));
}

function plotTemplate(colour, family) {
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
      font: { family, color: colour("text"), size: 12 },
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
      const last = lines[lines.length - 1];
      const longer = `${last} ${word}`.trim();
      if (last && plotText(longer).length > letters) lines.push(word);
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
function plotLabel({ data, layout }) {
  const titles = [layout, layout?.yaxis, layout?.xaxis].map((part) => part?.title?.text);
  const words = titles.some(Boolean) ? titles : data.map((trace) => trace.name);
  return words.filter(Boolean).map(plotText).join("; ");
}

/** Plotly's markup as the text that it shows. */
function plotText(markup) {
  const named = { amp: "&", lt: "<", gt: ">" };
  return markup
    .replace(/<[^>]*>/g, (tag) => (tag === "<br>" ? " " : ""))
    .replace(/&(?:#(\d{1,4})|(amp|lt|gt));/g, (_, code, name) => named[name] ?? String.fromCharCode(code));
}
