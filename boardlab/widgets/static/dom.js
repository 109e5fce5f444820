// Element builders. A string is only ever set as text, so no name can turn into markup.

/**
 * h("button", {class: "bl-button", onclick: roll, disabled: false}, "Roll")
 * Children may be nodes, strings, numbers or arrays of them; null and false are left out.
 */
function h(tag, attributes, ...children) {
  return build(document.createElement(tag), attributes, children);
}

function svg(tag, attributes, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Replace an element's children, which are given as to h(). */
function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((c) => c != null && c !== false));
  return element;
}

function build(element, attributes, children) {
  fill(element, children); // first, so that a <select> has the option that its value names
  const { value, ...others } = attributes ?? {};
  for (const [name, given] of Object.entries(others)) {
    if (given == null) continue;
    if (name.startsWith("on")) {
      if (given) element.addEventListener(name.slice(2), given);
    } else if (name === "style" && typeof given === "object") {
      for (const [key, style] of Object.entries(given)) {
        if (key.includes("-")) element.style.setProperty(key, style);
        else element.style[key] = style;
      }
    } else if (typeof given === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, given);
    } else {
      element.setAttribute(name, given);
    }
  }
  if (value != null) element.value = value; // last, so that a slider has its range
  return element;
}

/** Call back with a trait's value now, and whenever it changes. */
function watch(model, trait, callback) {
  model.on(`change:${trait}`, () => callback(model.get(trait)));
  callback(model.get(trait));
}

/** The element that has the keyboard, if it is in the same shadow root as `node`. */
function focusNear(node) {
  return node.getRootNode().activeElement;
}

/** Give `render` a view whose `el` is in a shadow root: no style gets in, and none gets out. */
function isolated(render) {
  return (view) => {
    const { el: host, signal } = view;
    const el = h("div");
    host.attachShadow({ mode: "open" }).append(h("style", {}, STYLES), el);
    // Without this, JupyterLab takes keys pressed on our buttons for its own: "dd" deletes the cell.
    host.dataset.lmSuppressShortcuts = "true";
    const followTheme = () => {
      const { jpThemeLight, vscodeThemeKind } = document.body.dataset;
      el.classList.toggle("bl-dark", jpThemeLight === "false" || vscodeThemeKind === "vscode-dark");
    };
    const theme = new MutationObserver(followTheme);
    theme.observe(document.body, { attributeFilter: ["data-jp-theme-light", "data-vscode-theme-kind"] });
    signal.addEventListener("abort", () => theme.disconnect());
    followTheme();
    return render({ ...view, el });
  };
}

/** Start a view: gives the element to fill, under a banner that shows the kernel's errors. */
function frame({ model, el }, className = "") {
  const banner = h("div", { class: "bl-error", role: "alert" });
  const body = h("div", { class: className });
  el.classList.add("bl");
  el.append(banner, body);
  watch(model, "lang", (lang) => (el.lang = lang));
  watch(model, "error", (error) => (banner.textContent = error));
  return body;
}
