// A toolbar's button that puts a mark or a figure into the field that was last typed in.

behaviours.insert = (button, { root, signal }) => {
  const note = ({ target }) => target.matches("input, textarea") && (root.lastField = target);
  listenUntil(signal, root, "focusin", note);
  // The field keeps the keyboard and its selection.
  button.onmousedown = (event) => event.preventDefault();
  return ({ mark, figure }) => {
    button.onclick = () => {
      const fields = [root.lastField, root.querySelector("[data-takes]")];
      const field = fields.find((one) => one?.isConnected && one.dataset.takes);
      const isProse = field?.dataset.takes === "prose";
      if (!field || (mark && !isProse && mark[0] !== "^")) return;
      const { selectionStart: start, selectionEnd: end, value } = field;
      const [before, sample, after] = mark ?? [isProse ? `{{${figure}}}` : figure, "", ""];
      // A double click selects the space after a word too, and Markdown allows none inside a mark.
      const selected = mark ? value.slice(start, end).trimEnd() : "";
      const inside = before === "\n- " ? selected.replace(/\n/g, before) : selected || sample;
      const opening = /(^|\n)$/.test(value.slice(0, start)) ? before.replace("\n", "") : before;
      field.focus();
      field.setRangeText(opening + inside + after, start, mark ? start + selected.length : end);
      field.setSelectionRange(start + opening.length, start + opening.length + inside.length);
      field.dispatchEvent(new Event("input", { bubbles: true }));
    };
  };
};

/** Gives the keyboard to the first text field whose name begins with these words. */
behaviours.focusOn = (element, { root }) => ([start]) => {
  const fields = [...root.querySelectorAll("textarea, input:not([type=checkbox])")];
  if (start) fields.find(({ name }) => `${name} `.startsWith(`${start} `))?.focus();
};
