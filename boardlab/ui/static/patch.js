// Makes the page match a tree from markup.py: [tag, attributes, children], or a string of text.
// Elements are kept where they can be, so focus, scrolling, typing and open folds survive.

const SVG_SPACE = "http://www.w3.org/2000/svg";
const ANSWER_MS = 2000;

function fillSlot(slot, view) {
  const trees = view.part(slot.dataset.part) ?? [];
  if (slot.filledFrom !== trees) patchChildren(slot, trees, view);
  slot.filledFrom = trees;
}

function patchChildren(parent, trees, view) {
  const spare = new Map();
  for (const node of [...parent.childNodes].reverse()) {
    if (!spare.has(node.kind)) spare.set(node.kind, []);
    spare.get(node.kind).push(node);
  }
  const nodes = trees.map((tree) => spare.get(kindOf(tree))?.pop() ?? create(tree, parent));
  for (const left of spare.values()) left.forEach((node) => node.remove());
  nodes.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
    if (typeof trees[at] !== "string") patchElement(node, trees[at], view);
    else if (node.data !== trees[at]) node.data = trees[at];
  });
}

/** Only a node of the same kind is used again. */
function kindOf(tree) {
  if (typeof tree === "string") return "";
  const [tag, { name, type, "data-key": key, "data-does": does }] = tree;
  return [tag, name, tag === "input" && type, key, does].join(" ");
}

function create(tree, parent) {
  const space = tree[0] === "svg" ? SVG_SPACE : parent.namespaceURI;
  const node = typeof tree === "string" ? new Text() : document.createElementNS(space, tree[0]);
  return Object.assign(node, { kind: kindOf(tree) });
}

function patchElement(element, [, { props, ...attributes }, children], view) {
  // Compared with the last tree, not with the element: the page and behaviours set their own too.
  const before = element.given ?? {};
  element.given = attributes;
  for (const name in before) if (!(name in attributes)) element.removeAttribute(name);
  for (const [name, value] of Object.entries(attributes)) {
    if (before[name] !== value) element.setAttribute(name, value === true ? "" : value);
  }
  if (attributes["data-part"]) fillSlot(element, view);
  else if (children.length || !attributes["data-does"]) patchChildren(element, children, view);
  if (element.matches("input, select, textarea")) patchField(element, before, attributes);
  if (attributes["data-does"]) behave(element, props, view);
}

function patchField(field, before, { value, checked, "data-live": live }) {
  // The screen's copy of a live field is a keystroke behind the one being typed in.
  const typing = field.getRootNode().activeElement === field && field.typed;
  const same = before.value === value && before.checked === checked;
  // A tree that was drawn before the screen heard of a tick or a choice must not take it back.
  const onItsWay = field.unsent || (same && performance.now() - field.sentAt < ANSWER_MS);
  if (live ? typing || onItsWay : same) return;
  if (field.type === "checkbox" || field.type === "radio") field.checked = Boolean(checked);
  else field.value = value ?? "";
}

function behave(element, props, view) {
  if (!view.behaving.has(element)) {
    const life = new AbortController();
    const own = Object.create(view, { signal: { value: life.signal } });
    const stop = () => (life.abort(), view.behaving.delete(element));
    view.behaving.set(element, { stop, update: behaviours[element.dataset.does](element, own) });
  }
  const running = view.behaving.get(element);
  const json = JSON.stringify(props ?? null);
  if (running.json === json) return;
  running.json = json;
  running.update?.(props);
}
