// After Shift + Enter, JupyterLab scrolls to the next cell before the output has come. A tall
// picture then grows upwards, out of the window. This scrolls it back into view.

const PICTURES = ".lt-picture, .lt-words, .jp-RenderedImage, .jp-RenderedPlotly";
// A lab's controls, and a plotly figure, arrive in several steps.
const FOLLOW_MS = 3000;

function keepInView(picture) {
  const [cell, output] = [picture.closest(".jp-Cell"), picture.closest(".jp-OutputArea")];
  const wasJustRun = () => cell?.nextElementSibling?.matches(".jp-mod-active");
  if (!wasJustRun()) return;
  const target = picture.closest(".lt-lab") ?? output;
  const sizes = new ResizeObserver(() => wasJustRun() && target.scrollIntoView({ block: "nearest" }));
  sizes.observe(target);
  // JupyterLab measures the grown cell a moment later, lengthens the notebook and scrolls again.
  sizes.observe(cell.closest(".jp-WindowedPanel-inner") ?? cell);
  const signal = AbortSignal.timeout(FOLLOW_MS);
  const stop = () => sizes.disconnect();
  signal.onabort = stop;
  for (const kind of ["wheel", "pointerdown"]) addEventListener(kind, stop, { signal, capture: true });
}

function lookIn(node) {
  for (const picture of [node, ...node.querySelectorAll(PICTURES)]) {
    if (picture.matches(PICTURES)) keepInView(picture);
  }
}

function initialize() {
  // Once for the page, however many kernels come and go.
  if (globalThis.linregTeachPage) return;
  globalThis.linregTeachPage = new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      // A whole cell is also added when the reader scrolls back to it. That is not a new output.
      if (!target.closest(".jp-OutputArea")) continue;
      for (const node of addedNodes) if (node instanceof HTMLElement) lookIn(node);
    }
  });
  globalThis.linregTeachPage.observe(document.body, { childList: true, subtree: true });
  lookIn(document.body);
}

export default { initialize };
