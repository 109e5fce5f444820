// The Jupyter host: a link to the kernel by a widget's comm, which all its views share.

const PLOTLY_REQUEST = "boardlab:plotly.js";
const PATIENCE_MS = 10_000;

class KernelLink extends Link {
  /** When each message that has no answer yet was sent, by its id. */
  unanswered = new Map();

  constructor(model, signal) {
    super();
    Object.assign(this, { model, signal });
    this.take(model.get("_parts"));
    model.on("msg:custom", (message, buffers) => this.receive(message, buffers));
    const watch = setInterval(() => this.checkKernel(), 1000);
    const theme = new MutationObserver(() => this.followTheme());
    theme.observe(document.body, { attributeFilter: ["data-jp-theme-light", "data-vscode-theme-kind"] });
    signal.addEventListener("abort", () => (clearInterval(watch), theme.disconnect()));
    followSavedPictures(model, signal);
    this.followTheme();
    this.greet();
  }

  /** Asks for all the parts, as changes may have been missed. */
  greet() {
    this.model.send({ type: "boardlab:hello" });
  }

  send(message, buffers) {
    if (this.lost) return;
    const id = Math.random().toString(36);
    this.unanswered.set(id, performance.now());
    this.model.send({ ...message, _id: id }, undefined, buffers);
  }

  receive(message, buffers) {
    // Every page that shows this widget hears every message; a file is for the one that asked.
    if (message.type === "download" && this.unanswered.size) saveFile(message.file, buffers[0]);
    if (message.type !== "parts") return;
    const own = this.unanswered.delete(message.answers);
    if (message.all) this.takeAll(message.parts);
    else this.take(message.parts, own);
    this.checkKernel();
  }

  checkKernel() {
    const { kernel } = this.model.widget_manager;
    const wasLost = this.lost;
    const gone = kernel === null || kernel?.status === "dead" || kernel?.hasComm(this.model.get("_comm")) === false;
    this.lost = gone || (kernel && kernel.connectionStatus !== "connected");
    if (wasLost && !this.lost) this.unanswered.clear(), this.greet();
    const [oldest] = this.unanswered.values();
    const notices = this.model.get("_notices");
    const inNotebook = document.querySelector(".jp-NotebookPanel");
    if (this.lost) this.setOffline(!inNotebook ? notices.lost_page : gone ? notices.lost_kernel : notices.lost_server);
    else this.setOffline(performance.now() - oldest > PATIENCE_MS ? notices.waiting : "");
  }

  followTheme() {
    const { jpThemeLight, vscodeThemeKind } = document.body.dataset;
    this.dark = jpThemeLight === "false" || vscodeThemeKind === "vscode-dark";
    this.take({});
  }

  plotly() {
    return (this.plotlyLoaded ??= loadPlotly(this.model, this.signal));
  }
}

/**
 * The kernel keeps the pictures in a notebook up to date: see saving.py. After a reload JupyterLab
 * no longer knows which output such a message is for, so this finds it.
 */
function followSavedPictures(model, signal) {
  const { kernel, context } = model.widget_manager;
  const update = (_, { header, content: { data, metadata } }) => {
    if (header.msg_type !== "update_display_data" || !metadata.boardlab?.views.includes(model.get("_comm"))) return;
    for (const { outputs } of context.model.cells) {
      for (let at = 0; at < outputs?.length; at++) {
        const output = outputs.get(at);
        const isBehind = output.metadata.boardlab?.id === metadata.boardlab.id && output.data["text/html"] !== data["text/html"];
        if (isBehind) outputs.set(at, { output_type: "display_data", data, metadata });
      }
    }
  };
  if (!context) return;
  kernel?.iopubMessage.connect(update);
  signal.addEventListener("abort", () => kernel?.iopubMessage.disconnect(update));
}

/**
 * The page's one copy of plotly.js. Every waiting view asks, since any one's kernel may be dead or
 * busy; they share a ticket, and a kernel answers a ticket once.
 */
function loadPlotly(model, signal) {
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
  await runScript(src);
  URL.revokeObjectURL(src);
  return globalThis.Plotly;
}

export default () => {
  let link;
  return {
    initialize({ model, signal }) {
      link = new KernelLink(model, signal);
    },
    render({ el, signal }) {
      // Without this, JupyterLab takes keys pressed on our buttons for its own: "dd" deletes the cell.
      el.dataset.lmSuppressShortcuts = "true";
      const saved = `[data-saved~="${link.model.get("_comm")}"]`;
      el.append(h("style", {}, `${saved} { display: none } .jp-OutputArea-child:has(${saved}) { display: none }`));
      mount(el, link, signal);
    },
  };
};
