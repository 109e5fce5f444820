export default {
  render: isolated((view) => {
    view.el.classList.add("bl-chart");
    watch(view.model, "_drawn", plotter(view, frame(view)));
  }),
};
