// Keeps the place that a screen shows in the address bar, for reloads, links and the Back button.

behaviours.address = (element, view) => {
  let props;
  const back = () => view.send({ ...props.send, place: Object.fromEntries(new URL(location).searchParams) });
  addEventListener("popstate", back);
  view.signal.addEventListener("abort", () => removeEventListener("popstate", back));
  return (given) => {
    const address = new URL(location);
    const query = address.searchParams;
    const moved = given.names.some((name) => query.get(name) !== (given.place[name] ?? null));
    if (moved) {
      for (const name of given.names) query.delete(name);
      for (const [name, value] of Object.entries(given.place)) query.set(name, value);
      // An address that the screen corrects on arrival must not stay in the history.
      history[props ? "pushState" : "replaceState"](null, "", address);
      scrollTo(0, 0);
    }
    document.title = (props = given).title;
  };
};

/** A new step begins at the top of the page, or of the frame that stands for a phone. */
behaviours.top = (element) => () => (element.closest(".bl-handset") ?? window).scrollTo(0, 0);
