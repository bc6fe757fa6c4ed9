// Shows what Python sends: a backdrop with marks on top, a caption, and any error.
// Sends back pointer events and Play's ticks, one at a time, so that none can queue up.
// view.py puts slow_start.js, keys.js and drawing.js in front of this file.

const KEYS_HELP =
  "Arrow keys move the pointer, with Shift for small steps. Space picks up and puts down.";

// Sends one event, then waits for its answer. Of the drags that wait, only the newest is kept.
function outbox(model) {
  const waiting = [];
  let unanswered = null;
  const flush = () => {
    if (unanswered || !waiting.length) return;
    unanswered = Math.random().toString(36);
    model.send({ ...waiting.shift(), id: unanswered });
  };
  model.on("change:frame", () => {
    if (model.get("frame").answers !== unanswered) return;
    unanswered = null;
    flush();
  });
  return (event) => {
    const repeats = waiting.at(-1)?.kind === event.kind && ["drag", "tick"].includes(event.kind);
    if (repeats) waiting.pop();
    waiting.push(event);
    flush();
  };
}

function addGrip(picture, layout, { name, box: [left, top, width, height] }, send) {
  const grip = make("div", picture, {
    class: "lt-grip",
    tabindex: 0,
    role: "application",
    "aria-label": `The ${name} panel. ${KEYS_HELP}`,
    "data-panel": name,
  });
  const percent = (share) => `${100 * share}%`;
  grip.style.left = percent(left / layout.width);
  grip.style.top = percent(top / layout.height);
  grip.style.width = percent(width / layout.width);
  grip.style.height = percent(height / layout.height);
  const cursor = make("div", grip, { class: "lt-cursor" });
  setText(make("div", grip, { class: "lt-keys" }), "Arrows move, Space grabs and drops");

  let [across, down, held] = [0.5, 0.5, false];
  const report = (kind) => {
    held = kind !== "release";
    send({ kind, panel: name, across: left + across * width, down: top + down * height });
  };
  const follow = (kind, event) => {
    const area = grip.getBoundingClientRect();
    across = (event.clientX - area.left) / area.width;
    down = (event.clientY - area.top) / area.height;
    report(kind);
  };
  grip.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    grip.setPointerCapture(event.pointerId);
    follow("press", event);
  };
  grip.onpointermove = (event) => grip.hasPointerCapture(event.pointerId) && follow("drag", event);
  grip.onlostpointercapture = grip.onblur = () => held && report("release");

  const within = (share) => Math.min(Math.max(share, 0), 1);
  const placeCursor = () => {
    [cursor.style.left, cursor.style.top] = [percent(within(across)), percent(within(down))];
    cursor.classList.toggle("lt-held", held);
  };
  grip.onfocus = placeCursor;
  grip.takeKey = (event) => {
    if (event.key in ARROWS) {
      const pixels = event.shiftKey ? 1 : 8;
      across = within(across + (ARROWS[event.key][0] * pixels) / width);
      down = within(down + (ARROWS[event.key][1] * pixels) / height);
      if (held) report("drag");
    } else if (event.key === " ") {
      report(held ? "release" : "press");
    } else return false;
    placeCursor();
    return true;
  };
}

function build(picture, layout, send) {
  const { width, height, panels } = layout;
  const sheet = { name: "sheet", box: [0, 0, width, height] };
  picture.replaceChildren();
  picture.style.setProperty("--shape", width / height);
  const image = make("div", picture, { class: "lt-backdrop", role: "img" });
  const showBackdrop = addDrawing(image, {}, layout, [...panels, sheet]);
  const showMarks = addDrawing(picture, { class: "lt-marks" }, layout, panels);
  for (const panel of panels) if (panel.draggable) addGrip(picture, layout, panel, send);
  return { image, showBackdrop, showMarks };
}

function render({ model, el }, send) {
  el.classList.add("lt-view");
  const plain = "tex2jax_ignore mathjax_ignore";
  const picture = make("div", el, { class: `lt-picture ${plain}` });
  const caption = make("div", el, { class: `lt-caption ${plain}`, role: "status" });
  const error = make("div", el, { class: `lt-error ${plain}`, role: "alert", hidden: "" });

  let [shown, parts] = [null, null];
  const draw = () => {
    const [stage, frame] = [model.get("stage"), model.get("frame")];
    if (stage !== shown) {
      // Panels that stay where they are must not be rebuilt under a dragging hand.
      if (JSON.stringify(stage.layout) !== JSON.stringify(shown?.layout)) {
        parts = build(picture, stage.layout, send);
      }
      parts.image.setAttribute("aria-label", stage.description);
      parts.showBackdrop(stage.layers);
      shown = stage;
    }
    parts.showMarks(frame.layers);
    setText(caption, frame.caption);
    setText(error, frame.error);
    error.toggleAttribute("hidden", !frame.error);
  };
  model.on("change:stage", draw);
  model.on("change:frame", draw);
  draw();

  // A caption may need another line, but it never gives one back: the page must not bounce.
  let width = 0;
  const sizes = new ResizeObserver(([{ contentRect }]) => {
    const height = contentRect.width === width ? `${contentRect.height}px` : "";
    width = contentRect.width;
    requestAnimationFrame(() => (caption.style.minHeight = height));
  });
  sizes.observe(caption);
  return () => sizes.disconnect();
}

export default () => {
  let send;
  return {
    initialize({ model }) {
      forgiveSlowStarts(model);
      listenForKeys();
      send = outbox(model);
      let [timer, lastTick] = [null, 0];
      model.on("change:frame", () => {
        const interval = model.get("frame").play_ms;
        clearTimeout(timer);
        if (!interval) return void (lastTick = 0);
        lastTick ||= performance.now();
        const tick = () => {
          lastTick = performance.now();
          send({ kind: "tick" });
        };
        timer = setTimeout(tick, lastTick + interval - performance.now());
      });
      return () => clearTimeout(timer);
    },
    render: (context) => render(context, send),
  };
};
