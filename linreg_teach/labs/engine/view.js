// Shows what Python sends: a backdrop with marks on top, a caption, and any error.
// view.py puts the other scripts of this folder in front of this one.

const HEALTH_CHECK_MS = 500;
const PLAIN_TEXT = "tex2jax_ignore mathjax_ignore";

function build(picture, layout, post) {
  const { width, height, panels } = layout;
  const sheet = { name: "sheet", box: [0, 0, width, height] };
  picture.replaceChildren();
  picture.style.setProperty("--shape", width / height);
  const image = make("div", picture, { class: "lt-backdrop", role: "img" });
  const showBackdrop = addDrawing(image, {}, layout, [...panels, sheet]);
  const showMarks = addDrawing(picture, { class: "lt-marks" }, layout, panels);
  for (const panel of panels) if (panel.control !== null) addGrip(picture, layout, panel, post);
  return { image, showBackdrop, showMarks };
}

// Returns a function that shows a stage, given as JSON, with a frame's marks on it.
function addPicture(parent, post) {
  const picture = make("div", parent, { class: `lt-picture ${PLAIN_TEXT}` });
  let [shownStage, shownLayout, parts] = [];
  return (stageJson, marks) => {
    if (stageJson !== shownStage) {
      const { layout, layers, description } = JSON.parse(stageJson);
      // Panels that stay where they are must not be rebuilt under a dragging hand.
      if (JSON.stringify(layout) !== shownLayout) parts = build(picture, layout, post);
      [shownStage, shownLayout] = [stageJson, JSON.stringify(layout)];
      parts.image.setAttribute("aria-label", description);
      parts.showBackdrop(layers);
    }
    parts.showMarks(marks);
  };
}

function addTool(parent, label, icon, onclick) {
  const button = make("button", parent, { class: "lt-tool", title: label, "aria-label": label });
  make("i", button, { class: `fa fa-${icon}` });
  button.onclick = onclick;
}

// A caption may need another line, but it never gives one back: the page must not bounce.
function holdHeight(caption) {
  let width = 0;
  return ([{ contentRect }]) => {
    const height = contentRect.width === width ? `${contentRect.height}px` : "";
    width = contentRect.width;
    requestAnimationFrame(() => (caption.style.minHeight = height));
  };
}

async function render({ model, el }) {
  const wiring = model.get("wiring");
  const find = (id) => id && model.widget_manager.get_model(id);
  const [channel, ...models] = await Promise.all([wiring.channel, ...wiring.controls.map((c) => c.id)].map(find));
  const life = new AbortController();
  const link = new Link(channel, draw, life.signal);
  const controls = new Controls(wiring, models, link);

  el.classList.add("lt-view");
  const showPicture = addPicture(el, (event) => controls.post(event));
  const footer = make("div", el, { class: "lt-footer" });
  const caption = make("div", footer, { class: `lt-caption ${PLAIN_TEXT}`, role: "status" });
  addTool(footer, "Reset the lab", "undo", () => (controls.stop(), controls.post({ kind: "reset" })));
  addTool(footer, "Full screen", "expand", () =>
    document.fullscreenElement ? document.exitFullscreen() : el.parentElement.requestFullscreen(),
  );
  const error = make("div", el, { class: `lt-error ${PLAIN_TEXT}`, role: "alert", hidden: "" });
  const trouble = make("div", el, { class: "lt-trouble", role: "alert" });

  function checkHealth() {
    if (trouble.textContent !== link.trouble) trouble.textContent = link.trouble;
  }

  function draw() {
    const { frame } = link;
    controls.show(frame);
    if (controls.isPausing) return;
    showPicture(channel.get("stage"), frame.layers);
    setText(caption, frame.caption);
    setText(error, frame.error);
    error.toggleAttribute("hidden", !frame.error);
    checkHealth();
  }
  draw();

  // The view is put into the lab only after this function has begun. It has a size once it is there.
  const arrival = new ResizeObserver(() => {
    if (!el.isConnected) return;
    arrival.disconnect();
    controls.listen(el.parentElement, life.signal);
  });
  const sizes = new ResizeObserver(holdHeight(caption));
  arrival.observe(el);
  sizes.observe(caption);
  const health = setInterval(checkHealth, HEALTH_CHECK_MS);
  return () => {
    life.abort();
    clearInterval(health);
    [arrival, sizes].forEach((observer) => observer.disconnect());
  };
}

export default { render };
