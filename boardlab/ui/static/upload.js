// A button that sends a file of any size, a part at a time. The screen says how much it has.

behaviours.uploadInParts = (button, view) => {
  let props, file, sent;

  async function sendFrom(start) {
    const { name, size } = file;
    const part = file.slice(start, start + props.part);
    sent = start + part.size;
    view.root.lastUsed = button;
    view.send({ type: "take_part", file: name, size, start }, [await part.arrayBuffer()]);
  }

  button.onclick = () => {
    const input = h("input", { type: "file", accept: props.accept });
    input.onchange = () => (file = input.files[0]) && sendFrom(0);
    button.chooser = input; // Safari drops an input that nothing holds
    input.click();
  };
  return (given) => {
    props = given;
    if (file && props.received === sent && sent < file.size) sendFrom(sent);
  };
};
