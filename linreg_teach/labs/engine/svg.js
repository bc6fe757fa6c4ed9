// Keeps an SVG in step with the layers of elements that Python sends.

const SVG = "http://www.w3.org/2000/svg";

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

// Returns a function that shows layers: one clipped to each of the panels, then one of text.
function addDrawing(parent, attributes, { width, height, units }, panels) {
  const scaled = (box) => box.map((length) => length * units);
  const viewBox = scaled([0, 0, width, height]).join(" ");
  const svg = make("svg", parent, { viewBox, "aria-hidden": true, ...attributes }, SVG);
  const clips = panels.map(({ name, box }) => {
    const [x, y, width, height] = scaled(box);
    const viewBox = [x, y, width, height].join(" ");
    return make("svg", svg, { x, y, width, height, viewBox, "data-layer": name }, SVG);
  });
  const text = make("g", svg, {}, SVG);
  return (layers) => {
    clips.forEach((clip, i) => update(clip, "path", layers[i]));
    update(text, "text", layers.at(-1));
  };
}
