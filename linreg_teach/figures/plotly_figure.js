// Keeps each of our plotly figures live only while it is in view.
//
// plotly's JupyterLab extension shows a figure's still picture until the pointer enters it. A live
// surface asks for every frame of the screen, which slows the labs near it. It also holds one of
// the browser's 16 or so WebGL contexts, even after its cell has been run again.

const CHECK_MS = 250;
/** Each figure, and how far down the window it stood at the last check. */
const tops = new Map();
/** How each resting surface was turned. */
const cameras = new WeakMap();
const awake = new WeakSet();

function isInView(figure) {
  const { top, bottom } = figure.getBoundingClientRect();
  const view = (figure.closest(".jp-Notebook") ?? document.body).getBoundingClientRect();
  return bottom > view.top && top < view.bottom && figure.checkVisibility({ checkOpacity: true });
}

// plotly's own record misses a drag that ends outside the figure, and all drags after it has been
// woken twice, by this script and by the pointer.
function recordTurns(figure) {
  for (const event of ["plotly_relayouting", "plotly_relayout"]) {
    figure.on(event, ({ "scene.camera": camera }) => {
      if (camera) figure.layout.scene.camera = camera;
    });
  }
}

function wake(figure) {
  // plotly gives an element `data` for as long as it holds a live plot.
  if (!figure.data) {
    figure.querySelector("img")?.dispatchEvent(new MouseEvent("mouseenter"));
  } else if (!awake.has(figure)) {
    awake.add(figure);
    recordTurns(figure);
    const camera = cameras.get(figure);
    if (camera) window.Plotly.relayout(figure, { "scene.camera": camera });
  }
}

function rest(figure) {
  const canvases = figure.querySelectorAll("canvas");
  if (!canvases.length) return;
  if (awake.delete(figure)) cameras.set(figure, figure.layout.scene?.camera);
  window.Plotly.purge(figure);
  for (const canvas of canvases) {
    canvas.getContext("webgl")?.getExtension("WEBGL_lose_context")?.loseContext();
  }
  figure.querySelector("img").style.display = "block";
}

// A click would select the figure's cell. The next Shift + Enter would then run that cell again,
// and undo the click, when the reader wants to go on.
function leaveNextCellSelected(event) {
  if (!event.currentTarget.closest(".jp-Cell")?.nextElementSibling?.matches(".jp-mod-active")) return;
  event.preventDefault();
  event.stopPropagation();
}

function check() {
  for (const words of document.querySelectorAll(".lt-plotly")) {
    const output = words.closest(".jp-OutputArea-child")?.previousElementSibling;
    const figure = output?.querySelector(".jp-OutputArea-output");
    if (!figure || tops.has(figure)) continue;
    tops.set(figure, NaN);
    figure.addEventListener("mousedown", leaveNextCellSelected);
  }
  for (const [figure, before] of tops) {
    const { top, height } = figure.getBoundingClientRect();
    if (!isInView(figure)) {
      // The page must not move when a figure that has no still goes to rest.
      if (height) figure.style.minHeight = `${height}px`;
      rest(figure);
    } else if (top === before) {
      // Drawing takes a moment, so it waits until the scrolling has stopped.
      wake(figure);
    }
    if (figure.isConnected) tops.set(figure, top);
    else tops.delete(figure);
  }
}

// Once for the page, however many kernels come and go.
function initialize() {
  globalThis.linregTeachPlotly ??= setInterval(check, CHECK_MS);
}

export default { initialize };
