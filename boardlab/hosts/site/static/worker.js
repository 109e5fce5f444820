// Runs Python. One worker holds a tab's screens, and a second one does its long jobs.

const COURSE = "/site/course";
// The browser's database is named after this folder, so two sites on one host keep their work apart.
const HOME = `/home/${encodeURIComponent(new URL("..", FILES).pathname)}`;

let storing = true;
let queue = start().catch((error) => void postMessage({ type: "failed", cause: causeOf(error) }));

onmessage = ({ data }) => {
  queue = queue.then(async (python) => {
    try {
      if (python) await (data.type === "job" ? doJob : doEvent)(python, data);
      return python;
    } catch (error) {
      postMessage({ type: "crashed", cause: causeOf(error) });
    }
  });
};

async function start() {
  globalThis.fetch = (address) => {
    const name = String(address).split("/").pop();
    return siteFile(name, name.endsWith(".wasm") ? "application/wasm" : "");
  };
  const modules = ["pyodide.js", "pyodide.asm.js"].map(async (name) => import(await scriptAddress(name)));
  const bundles = ["libraries", "boardlab"].map(async (name) => (await siteFile(name)).bytes());
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(modules);
  const env = { BOARDLAB_HOME: HOME, BOARDLAB_FOLDER: COURSE };
  const [pyodide, ...contents] = await Promise.all([loadPyodide({ indexURL: FILES.href, createPyodideModule, env }), ...bundles]);
  const { FS } = pyodide;
  contents.forEach((content) => unbundle(FS, content));
  pyodide.runPython("import sys; sys.path.append('/site')");
  FS.mkdirTree(HOME);
  FS.mount(FS.filesystems.IDBFS, {}, HOME);
  return { FS, module: pyodide.pyimport(`boardlab.hosts.site.${name}`) };
}

/** Writes out a bundle of runtime.py. */
function unbundle(FS, content) {
  let at = content.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(content.subarray(0, at)))) {
    FS.mkdirTree(`/site/${name}`.replace(/\/[^/]*$/, ""));
    FS.writeFile(`/site/${name}`, content.subarray(at, (at += size)), { canOwn: true });
  }
}

/** Tabs take turns: each reads what the others have stored, acts, and stores. Plain http has no locks. */
async function doEvent({ FS, module }, { content, ...event }) {
  const turn = async () => {
    await sync(FS, true);
    module.handle(JSON.stringify(event), content ?? new Uint8Array(), post);
    await sync(FS, false);
  };
  let begun = false;
  await navigator.locks?.request(HOME, () => ((begun = true), turn())).catch((error) => begun && Promise.reject(error));
  if (!begun) await turn();
  postMessage({ type: "idle" });
}

async function doJob({ FS, module }, { content }) {
  await sync(FS, true);
  module.handle(content, post);
}

/** After a failure the work stays in memory alone, as reading the stored files would undo it. */
async function sync(FS, reading) {
  if (!storing) return;
  storing = await new Promise((done) => FS.syncfs(reading, (error) => done(!error))).catch(() => false);
  if (!storing) postMessage({ type: "not_stored" });
}

function post(json, bytes) {
  const content = bytes?.toJs();
  postMessage({ ...JSON.parse(json), content });
}

/** Returns the line of a traceback that names the error, and leaves the whole of it in the console. */
function causeOf(error) {
  console.error(error);
  return /^[\w.]+: .*/m.exec(error.message)?.[0] ?? String(error.message);
}
