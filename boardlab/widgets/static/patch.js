// Makes the page match a tree from markup.py: [tag, attributes, children], or a string of text.
// Elements are kept where they can be, so focus, scrolling and typing survive an update.

const SVG_SPACE = "http://www.w3.org/2000/svg";

function patchChildren(parent, trees) {
  trees.forEach((tree, index) => {
    const old = parent.childNodes[index];
    const node = patched(old, tree, parent);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > trees.length) parent.lastChild.remove();
}

function patched(old, tree, parent) {
  if (typeof tree === "string") {
    if (old?.nodeType !== Node.TEXT_NODE) return document.createTextNode(tree);
    if (old.data !== tree) old.data = tree;
    return old;
  }
  const [tag, attributes, children] = tree;
  const same =
    old?.localName === tag &&
    old.dataset.key === attributes["data-key"] &&
    old.getAttribute("name") === (attributes.name ?? null);
  const space = tag === "svg" ? SVG_SPACE : parent.namespaceURI;
  const element = same ? old : document.createElementNS(space, tag);
  for (const name of element.getAttributeNames()) {
    if (!(name in attributes)) element.removeAttribute(name);
  }
  for (const [name, given] of Object.entries(attributes)) {
    const value = given === true ? "" : String(given);
    if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
  patchChildren(element, children);
  // The kernel's copy of a field is a keystroke behind the one being typed in.
  if (attributes.name && element !== focusNear(element)) {
    if (attributes.type === "checkbox") element.checked = Boolean(attributes.checked);
    else element.value = attributes.value ?? "";
  }
  return element;
}

function show(parent, tree) {
  patchChildren(parent, tree ? [tree] : []);
}

const DOUBLE_CLICK_MS = 400;

/** Hand on the messages that clicks, forms and fields under an element stand for. */
function forward(root, send, ignoreWithin = DOUBLE_CLICK_MS) {
  let lastClick = -Infinity;
  root.addEventListener("click", (event) => {
    const target = event.target.closest("[data-send]:not(form), [type=submit]");
    if (!target || target.disabled) return;
    // The kernel is quick enough to put the next question under the second half of a double click.
    if (event.detail > 1 && event.timeStamp - lastClick < ignoreWithin) return event.preventDefault();
    lastClick = event.timeStamp;
    if (target.dataset.send) send(JSON.parse(target.dataset.send));
  });
  // JupyterLab cancels the input event by which Enter would submit a form.
  root.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("form input")) return;
    event.preventDefault();
    if (!event.repeat) event.target.form.querySelector("[type=submit]")?.click();
  });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    send(JSON.parse(event.target.dataset.send));
  });
  root.addEventListener("input", ({ target }) => {
    const value = target.type === "checkbox" ? target.checked : target.value;
    if (target.name) send({ type: "field", name: target.name, value });
  });
}
