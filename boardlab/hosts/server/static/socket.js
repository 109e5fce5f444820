// The server's host: a link by a websocket, which comes back by itself.
// A message is never sent again. After a break the page is shown what the server has.

const PING_MS = 4000;
const SILENCE_MS = 12_000;
const LONGEST_RETRY_MS = 4000;

class SocketLink extends Link {
  /** By this the server finds the page's screens again, and drops its old socket. */
  tab = crypto.getRandomValues(new Uint32Array(2)).join("-");
  retryMs = 250;
  // A teacher's key must not stay in the address bar, which a projector would show.
  key = new URLSearchParams(location.hash.slice(1)).get("key") ?? "";
  words = {};

  constructor() {
    super();
    history.replaceState(null, "", location.pathname + location.search);
    addEventListener("hashchange", () => location.reload());
    this.device = matchMedia("(prefers-color-scheme: dark)");
    this.device.onchange = () => this.followTheme();
    setInterval(() => this.check(), PING_MS);
    document.addEventListener("visibilitychange", () => this.check());
    addEventListener("offline", () => this.reconnect());
    this.connect();
  }

  connect() {
    const address = new URL("socket", location.href.replace(/^http/, "ws"));
    const socket = (this.socket = new WebSocket(address));
    this.heardAt = Date.now();
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      const hello = { tab: this.tab, address: location.href, key: this.key };
      socket.send(JSON.stringify({ ...hello, lang: this.words.lang ?? "" }));
    };
    socket.onmessage = ({ data }) => this.receive(data);
    socket.onclose = () => this.reconnect();
  }

  reconnect() {
    if (!this.socket) return;
    Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = null;
    this.ready = false;
    if (this.parts.size) this.setOffline(this.words.offline);
    else if (!this.refused) document.querySelector("main").textContent = "No connection. Nincs kapcsolat.";
    // Not all at once, when a whole school comes back.
    setTimeout(() => this.connect(), this.retryMs * (0.5 + Math.random()));
    this.retryMs = Math.min(2 * this.retryMs, LONGEST_RETRY_MS);
  }

  check() {
    if (document.hidden) return;
    if (this.pingedAt > this.heardAt && Date.now() - this.heardAt > SILENCE_MS) this.reconnect();
    this.pingedAt = Date.now();
    if (this.ready) this.socket.send("");
  }

  send(message, [content] = []) {
    if (!this.ready) return;
    const json = JSON.stringify(message);
    const frame = content ? new Blob([json, "\n", content]) : json;
    const most = content ? this.limits.upload : this.limits.message;
    if (new Blob([frame]).size <= most) return this.socket.send(frame);
    this.socket.send(JSON.stringify({ type: "too_large", upload: Boolean(content) }));
  }

  receive(data) {
    this.heardAt = Date.now();
    if (typeof data !== "string") return this.takePiece(data);
    const message = JSON.parse(data || "{}");
    if (message.words) this.speak(message.words);
    if (message.type === "download") this.file = { name: message.file, left: message.size, pieces: [] };
    if (message.type === "refused") (this.refused = true), (document.querySelector("main").textContent = message.why);
    if (message.type === "parts") this.take(message.parts, message.answers != null);
    if (message.type !== "welcome") return;
    Object.assign(this, { ready: true, retryMs: 250, key: "", limits: message.limits, theme: message.theme });
    this.followTheme();
    // The token has let this browser in, and a projector must not show it.
    const address = new URL(location);
    address.searchParams.delete("token");
    history.replaceState(null, "", address);
    this.takeAll(message.parts);
    this.shown ??= mount(document.querySelector("main"), this, new AbortController().signal) ?? true;
    this.setOffline("");
  }

  takePiece(piece) {
    this.file.pieces.push(piece);
    if ((this.file.left -= piece.byteLength) <= 0) saveFile(this.file.name, new Blob(this.file.pieces));
  }

  followTheme() {
    this.dark = this.theme === "dark" || (this.theme !== "light" && this.device.matches);
    document.body.style.background = this.dark ? "#111111" : "#ffffff";
    this.take({});
  }

  /** A language that was switched to goes into the address, so that a reload keeps it. */
  speak(words) {
    const address = new URL(location);
    address.searchParams.set("lang", words.lang);
    if (this.words.lang && this.words.lang !== words.lang) history.replaceState(null, "", address);
    document.documentElement.lang = (this.words = words).lang;
  }

  plotly() {
    // A moment later, so that a slow phone has painted its buttons first.
    const load = () => runScript("plotly.js").then(() => globalThis.Plotly, () => pause(3000).then(load));
    return (this.plotlyLoaded ??= pause(200).then(load));
  }
}

new SocketLink();
