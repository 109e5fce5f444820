// The small behaviours of behaviours.py.

const URGENT_SECONDS = 10;

behaviours.timer = (element, view) => {
  let waiting;
  view.signal.addEventListener("abort", () => clearTimeout(waiting));
  return ([milliseconds, message]) => {
    clearTimeout(waiting);
    // Sent with no connection, it would be lost, and bots would wait for ever.
    const due = () => (view.link.offline ? (waiting = setTimeout(due, 500)) : view.send(message));
    waiting = setTimeout(due, milliseconds);
  };
};

behaviours.clock = (clock, { signal }) => {
  let ticking;
  signal.addEventListener("abort", () => clearInterval(ticking));
  return ([seconds, step]) => {
    const since = performance.now();
    const tick = () => {
      const shown = Math.max(0, Math.round(seconds + (step * (performance.now() - since)) / 1000));
      clock.textContent = `${Math.floor(shown / 60)}:${String(shown % 60).padStart(2, "0")}`;
      clock.toggleAttribute("data-urgent", step < 0 && shown <= URGENT_SECONDS);
    };
    clearInterval(ticking);
    if (step) ticking = setInterval(tick, 1000);
    tick();
  };
};

behaviours.upload = (button, view) => (props) => {
  button.onclick = () => {
    const input = h("input", { type: "file", accept: props.accept });
    input.onchange = async () => {
      const [file] = input.files;
      const buffers = file.size > props.maxBytes ? [] : [await file.arrayBuffer()];
      view.send({ ...props.send, file: file.name, size: file.size }, buffers);
    };
    button.chooser = input; // Safari drops an input that nothing holds
    input.click();
  };
};

behaviours.copy = (button) => ({ text, done }) => {
  button.onclick = async () => {
    let copied = await navigator.clipboard?.writeText(text).then(() => true, () => false);
    if (!copied) {
      // A school's server is often plain http, where the clipboard cannot be reached directly.
      const holder = button.parentNode.appendChild(h("textarea", { class: "bl-unseen" }, text));
      holder.select();
      copied = document.execCommand("copy");
      holder.remove();
      button.focus();
    }
    if (copied) button.textContent = done;
  };
};

behaviours.memory = (element, view) => ({ name, value, recall, lasting }) => {
  const stores = [storage(), lasting && storage("localStorage")].filter(Boolean);
  const kept = stores.map((store) => store.getItem(name)).find(Boolean);
  if (value) stores.forEach((store) => store.setItem(name, value));
  else if (value === "") stores.forEach((store) => store.removeItem(name));
  else if (kept) view.send({ ...recall, value: kept });
};

function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

behaviours.focus = (field) => () => field.focus();

behaviours.fullScreen = (element, view) => {
  let props;
  const filling = () => element.matches(":fullscreen");
  // Only a click may ask for it. Where it is refused, the element stays in the page.
  element.addEventListener("click", ({ target }) => {
    if (target.closest("[data-full-screen]")) element.requestFullscreen?.().catch(() => {});
  });
  element.addEventListener("fullscreenchange", () => !filling() && props.on && view.send(props.leave));
  return (given) => {
    props = given;
    if (!props.on && document.fullscreenElement && filling()) document.exitFullscreen();
  };
};
