// Shows what Python sends: a backdrop image with SVG marks on top, a caption, and any error.
// Sends back pointer events and Play's ticks, one at a time, so that none can queue up.
// view.py puts slow_start.js, keys.js and backdrops.js in front of this file.

const SVG = "http://www.w3.org/2000/svg";
const KEYS_HELP =
  "Arrow keys move the pointer, with Shift for small steps. Space picks up and puts down.";

function make(tag, parent, attributes = {}, namespace = "http://www.w3.org/1999/xhtml") {
  const node = document.createElementNS(namespace, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return parent.appendChild(node);
}

// Changing a text node's data spares the page the restyling that a new node would cause.
function setText(node, text) {
  if (!node.firstChild) node.append(text);
  else if (node.firstChild.data !== text) node.firstChild.data = text;
}

function update(layer, tag, elements) {
  elements.forEach((element, i) => {
    const node = layer.children[i] ?? make(tag, layer, {}, SVG);
    for (const [name, value] of Object.entries(element)) {
      if (node.shown?.[name] === value) continue;
      if (name === "text") setText(node, value);
      else node.setAttribute(name, value);
    }
    node.shown = element;
  });
  while (layer.children.length > elements.length) layer.lastChild.remove();
}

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

function addGrip(picture, stage, { name, box: [left, top, width, height] }, send) {
  const grip = make("div", picture, {
    class: "lt-grip",
    tabindex: 0,
    role: "application",
    "aria-label": `The ${name} panel. ${KEYS_HELP}`,
    "data-panel": name,
  });
  const percent = (share) => `${100 * share}%`;
  grip.style.left = percent(left / stage.width);
  grip.style.top = percent(top / stage.height);
  grip.style.width = percent(width / stage.width);
  grip.style.height = percent(height / stage.height);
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

// Returns the layers: one clipped to each panel, then one for text.
async function build(picture, stage, image, send) {
  // The old picture stays until the new one is ready, so that nothing blanks.
  if (!image.complete) await image.decode();
  picture.replaceChildren(image);
  const scaled = (box) => box.map((length) => length * stage.units);
  const viewBox = scaled([0, 0, stage.width, stage.height]).join(" ");
  const svg = make("svg", picture, { viewBox, "aria-hidden": true }, SVG);
  const layers = stage.panels.map((panel) => {
    if (panel.draggable) addGrip(picture, stage, panel, send);
    const [x, y, width, height] = scaled(panel.box);
    const clip = { x, y, width, height, viewBox: [x, y, width, height].join(" ") };
    return make("svg", svg, { ...clip, "data-layer": panel.name }, SVG);
  });
  return [...layers, make("g", svg, {}, SVG)];
}

function render({ model, el }, send) {
  el.classList.add("lt-view");
  const picture = make("div", el, { class: "lt-picture" });
  picture.style.setProperty("--shape", model.get("stage").width / model.get("stage").height);
  const plain = "tex2jax_ignore mathjax_ignore";
  const caption = make("div", el, { class: `lt-caption ${plain}`, role: "status" });
  const error = make("div", el, { class: `lt-error ${plain}`, role: "alert", hidden: "" });

  const imageOf = imageStore();
  const stopFetching = fetchAhead(model, el, imageOf);
  let [stage, layers, building] = [null, [], false];
  const draw = async () => {
    if (building) return;
    // A stage that is merely sent again must not be rebuilt under a dragging hand.
    while (stage?.key !== model.get("stage").key) {
      [stage, building] = [model.get("stage"), true];
      layers = await build(picture, stage, imageOf(stage), send);
      building = false;
    }
    const frame = model.get("frame");
    layers.forEach((layer, i) => update(layer, layer.tagName === "g" ? "text" : "path", frame.layers[i]));
    setText(caption, frame.caption);
    setText(error, frame.error);
    error.toggleAttribute("hidden", !frame.error);
  };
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
  return () => {
    sizes.disconnect();
    stopFetching();
  };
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
