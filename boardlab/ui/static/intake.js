// A form that takes a paste, or files that are chosen or dropped anywhere on the page's screen.

behaviours.intake = (form, view) => {
  let limits;
  let screen = view.root;
  for (let outer; (outer = screen.getRootNode().host?.closest(".bl")); ) screen = outer;
  const listen = (kind, handler) => listenUntil(view.signal, screen, kind, handler);
  const chooser = h("input", { type: "file", multiple: "" });

  function sendText(text) {
    view.root.lastUsed = form;
    if (text.trim()) view.send({ type: "paste", fields: { text: text.slice(0, limits.file + 1) } });
  }

  /** Those past a limit go by name only, and the screen says why. */
  async function sendFiles(chosen) {
    const [files, contents] = [[], []];
    let room = limits.upload;
    for (const file of [...chosen].slice(0, limits.files + 1)) {
      const fits = file.size <= Math.min(limits.file, room);
      const content = fits && (await file.arrayBuffer().catch(() => null)); // a folder fails
      if (content) contents.push(content), (room -= file.size);
      files.push({ name: file.name, size: file.size, sent: Boolean(content) });
    }
    view.root.lastUsed = form;
    if (files.length) view.send({ type: "files", files }, [await new Blob(contents).arrayBuffer()]);
  }

  form.querySelector("[data-choose]").onclick = () => chooser.click();
  chooser.onchange = () => sendFiles(chooser.files).then(() => (chooser.value = ""));
  // Sent at once, so that a chat with real names never shows on the projector.
  listen("paste", (event) => {
    const [target] = event.composedPath();
    const typing = target.matches?.("input, textarea") && (target.value || !form.contains(target));
    if (typing || view.link.offline) return;
    event.preventDefault();
    event.stopPropagation();
    const text = event.clipboardData.getData("text/plain");
    text ? sendText(text) : sendFiles(event.clipboardData.files);
  });
  for (const kind of ["dragover", "dragleave", "drop"]) {
    listen(kind, (event) => {
      event.preventDefault();
      event.stopPropagation();
      form.classList.toggle("dropping", kind === "dragover");
      if (kind !== "drop") return;
      const { files } = event.dataTransfer;
      files.length ? sendFiles(files) : sendText(event.dataTransfer.getData("text/plain"));
    });
  }
  return (props) => (limits = props);
};
