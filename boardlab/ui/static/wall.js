// Pages for a projector, which nobody scrolls.

const SMALLEST_FIT = 0.5;

/** Lowers --bl-fit, by which the stylesheets scale their text, until the element fits the window. */
behaviours.fit = (element, view) => {
  function fit() {
    for (let scale = 1; scale > SMALLEST_FIT - 0.01; scale -= 0.05) {
      element.style.setProperty("--bl-fit", scale);
      if (element.offsetHeight <= innerHeight) break;
    }
  }
  const size = new ResizeObserver(() => requestAnimationFrame(fit));
  size.observe(element);
  listenUntil(view.signal, view.root, "drawn", fit);
  listenUntil(view.signal, window, "resize", fit);
  view.signal.addEventListener("abort", () => size.disconnect());
};

behaviours.textSize = (element, view) => {
  let props;
  const observer = new ResizeObserver(() => {
    const size = Math.round(parseFloat(getComputedStyle(element).fontSize));
    if (size && size !== props.size) view.send({ ...props.send, size });
  });
  observer.observe(element);
  view.signal.addEventListener("abort", () => observer.disconnect());
  return (given) => (props = given);
};
