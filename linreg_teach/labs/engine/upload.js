// A button that sends one file to Python. Of a file that is too large it sends just the name and
// size: Jupyter would close its connection on the whole, and say nothing.

function render({ model, el }) {
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const button = Object.assign(document.createElement("button"), {
    className: "jupyter-widgets jupyter-button widget-button",
    textContent: "Upload a file",
    onclick: () => input.click(),
  });
  button.style.width = "auto";
  input.onchange = async () => {
    const [file] = input.files;
    if (!file) return;
    const fits = file.size <= model.get("most_bytes");
    const buffers = fits ? await file.arrayBuffer().then((all) => [all], () => []) : [];
    model.send({ name: file.name, size: file.size }, undefined, buffers);
    // Otherwise the same file, once corrected, could not be chosen again.
    input.value = "";
  };
  el.append(input, button);
}

export default { render };
