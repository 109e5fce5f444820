// Fetches the site's files, for the page and for its workers. The build defines CACHE.

/** The folder of this version of the site. */
const FILES = new URL(".", import.meta.url);

/** Returns a file unpacked. It goes into the cache at once, so offline.js need not fetch it again. */
async function siteFile(name, type = "") {
  const address = new URL(`${name}.bin`, FILES);
  const cache = await globalThis.caches?.open(`${new URL("..", FILES).pathname} ${CACHE}`).catch(() => null);
  let response = await cache?.match(address);
  if (!response) {
    response = await download(address).catch(() => null);
    if (!response?.ok) throw new Error("unreachable");
    cache?.put(address, response.clone()).catch(() => {});
  }
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip")), { headers: { "Content-Type": type } });
}

async function scriptAddress(name) {
  return URL.createObjectURL(await (await siteFile(name, "text/javascript")).blob());
}

/** A worker replaces `fetch`, so that Pyodide's own files come through `siteFile` too. */
const download = fetch.bind(globalThis);
