// The site's host: a link to the screens in a web worker. The build defines WORDS and FIRST_PAGES.

/** A shorter job shows no progress. */
const QUIET_JOB_MS = 1000;

class WorkerLink extends Link {
  /** The events that the worker has yet to act on and store. */
  pending = 0;

  async open() {
    const query = new URLSearchParams(location.search);
    const known = [query.get("lang"), ...navigator.languages.map((tag) => tag.slice(0, 2))];
    document.querySelector("main").replaceChildren();
    this.speak(known.find((lang) => Object.keys(WORDS).includes(lang)) ?? "en");
    const device = matchMedia("(prefers-color-scheme: dark)");
    device.onchange = () => ((this.dark = device.matches), this.take({}));
    this.dark = device.matches;
    addEventListener("hashchange", () => location.reload());
    addEventListener("beforeunload", (event) => this.unstored && event.preventDefault());
    if (!globalThis.WebAssembly || !globalThis.DecompressionStream) return this.fail("failed", "old_browser");

    // The build has drawn each first page, so it can be read while Python starts.
    const place = ["game", "board", "lesson", "lab", "teacher"].filter((name) => query.get(name)).map((name) => `${name}-${query.get(name)}`);
    const first = `${this.lang}-${place.join("-") || "front"}`;
    if (FIRST_PAGES.includes(first) && !location.hash) {
      await siteFile(`first/${first}.json`).then(async (file) => this.show(await file.json()), () => {});
    }
    this.note("starting", this.words.starting, h("progress"));
    this.worker = this.startWorker("tab", (message) => this.receive(message));
    this.tell({ type: "open", address: location.href, lang: this.lang });
  }

  startWorker(name, receive) {
    const worker = new Worker(new URL("worker.js", FILES), { type: "module", name });
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = (error) => receive({ type: "failed", cause: error.message ?? "unreachable" });
    return worker;
  }

  tell(event) {
    this.pending += 1;
    document.documentElement.dataset.busy = true;
    this.worker.postMessage(event);
  }

  /** What is pressed before Python has started waits its turn. */
  send(message, [content] = []) {
    const event = { type: "message", message, content: content && new Uint8Array(content) };
    // A first page sends its tab's memory while it is drawn, before there is a worker.
    if (this.worker) this.tell(event);
    else setTimeout(() => this.tell(event));
  }

  receive(message) {
    const { type, id, content } = message;
    if (type === "parts") this.take(message.parts, message.answers != null);
    else if (type === "opened") this.opened(message.parts);
    else if (type === "download") saveFile(message.file, content);
    else if (type === "timer") setTimeout(() => this.tell({ type: "timer", id }), 1000 * message.seconds);
    else if (type === "job") this.runJob(content);
    else if (type === "idle") document.documentElement.dataset.busy = (this.pending -= 1) > 0;
    else if (type === "not_stored") (this.unstored = true), this.note(type, this.words.not_stored);
    else this.fail(type, message.cause);
    const lang = this.parts.get("/frame")?.tree.lang;
    if (lang && lang !== this.lang) {
      const address = new URL(location);
      address.searchParams.set("lang", lang);
      history.replaceState(null, "", address);
      this.speak(lang);
    }
  }

  show(parts) {
    this.takeAll(parts);
    this.shown ??= mount(document.querySelector("main"), this, new AbortController().signal) ?? true;
  }

  opened(parts) {
    this.show(parts);
    this.note("starting");
    navigator.serviceWorker?.register("offline.js").catch(() => {});
    navigator.storage?.persisted?.().then((kept) => kept || this.keepStorage());
  }

  /** Asks the browser not to clear the work when its disk is short. Firefox would ask the visitor. */
  keepStorage() {
    if (!navigator.userAgent.includes("Firefox")) navigator.storage.persist();
  }

  /** Python sends one job at a time. Stopping one ends its worker, and the next job gets a new one. */
  runJob(content) {
    const bar = h("progress");
    const stop = h("button", {}, this.words.stop);
    const showing = setTimeout(() => this.note("job", this.words.working, bar, stop), QUIET_JOB_MS);
    const end = (event) => {
      clearTimeout(showing);
      this.note("job");
      if (!event.content) this.jobs = void this.jobs.terminate();
      this.tell({ ...event, type: "job_ended" });
    };
    stop.onclick = () => end({});
    this.onJob = ({ type, done, total, content, cause }) => {
      if (type === "progress" && total) Object.assign(bar, { max: total, value: done });
      else if (type === "result") end({ content });
      else if (cause) end({ cause: this.words[cause] ?? cause });
    };
    this.jobs ??= this.startWorker("job", (message) => this.onJob(message));
    this.jobs.postMessage({ type: "job", content });
  }

  fail(kind, cause) {
    this.note("starting");
    this.note("failed", this.words[kind].replace("{cause}", this.words[cause] ?? cause));
  }

  /** Shows a line at the foot of the page. With no children, it takes the line away. */
  note(name, ...children) {
    document.getElementById(name)?.remove();
    if (children.length) document.querySelector("aside").append(h("p", { id: name }, ...children));
  }

  speak(lang) {
    document.documentElement.lang = this.lang = lang;
    this.words = WORDS[lang];
  }

  plotly() {
    const load = () => scriptAddress("plotly.js").then(runScript).then(() => globalThis.Plotly, () => pause(3000).then(load));
    // It is loaded a moment later, so that a slow phone has painted its buttons first.
    return (this.plotlyLoaded ??= pause(200).then(load));
  }
}

new WorkerLink().open();
