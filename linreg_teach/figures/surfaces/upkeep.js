// Keeps a page with plotly figures working, where plotly leaves it to chance.

// A browser grants about 16 WebGL contexts, then takes back the one that has been idle longest.
// plotly never returns one, so running a 3D cell again and again would blank the other surfaces.
function releaseContexts(removed) {
  for (const canvas of removed.querySelectorAll?.("div[id^=scene] > canvas") ?? []) {
    // A cell that is only scrolled away, or moved, keeps its output area.
    if (canvas.isConnected || canvas.closest(".jp-OutputArea")) continue;
    // Or the scene would wait for its context to come back, at every frame, for ever.
    canvas.closest(".js-plotly-plot")?._fullLayout?.scene?._scene?.destroy();
    canvas.getContext("webgl")?.getExtension("WEBGL_lose_context")?.loseContext();
  }
}

// The text alternative travels in the figure's layout.
function describe(plot) {
  const description = plot.layout?.meta?.description;
  if (!description) return;
  plot.setAttribute("role", "figure");
  plot.setAttribute("aria-label", description);
}

// A FigureWidget fits itself to its box only when the window is resized.
function keepFitted({ detail: { element } }) {
  if (!element.closest(".lt-lab")) return;
  new ResizeObserver(() => window.dispatchEvent(new Event("resize"))).observe(element);
}

// plotly asks for every frame of the screen for as long as a surface exists, which makes each
// picture of a 2D lab wait its turn. While a 2D lab is being worked, it gets one frame a second.
function restSurfaces() {
  let resting = false;
  const onAct = ({ target }) => (resting = !!target.closest?.(".lt-lab:not(:has(.lt-surface))"));
  for (const kind of ["pointerdown", "focusin", "keydown"]) addEventListener(kind, onAct, true);
  const onHover = ({ target }) => (resting &&= !target.closest?.(".js-plotly-plot"));
  addEventListener("pointerover", onHover, true);

  const ask = window.requestAnimationFrame.bind(window);
  const askAfterRest = (draw, rested = 0) =>
    resting && rested < 1000 ? setTimeout(askAfterRest, 50, draw, rested + 50) : ask(draw);
  // The loop is private to plotly, and can be told from other callbacks only by its text.
  const isSurfaceLoop = (draw) => /^.{0,60}\._stopped\|\|\w+\.contextLost/.test(draw);
  window.requestAnimationFrame = (draw) => (isSurfaceLoop(draw) ? askAfterRest : ask)(draw);
}

function initialize() {
  // Once for the page, however many kernels come and go.
  if (globalThis.linregTeachUpkeep) return;
  globalThis.linregTeachUpkeep = new MutationObserver((changes) => {
    for (const { target, removedNodes } of changes) {
      removedNodes.forEach(releaseContexts);
      if (target.classList?.contains("js-plotly-plot")) describe(target);
    }
  });
  globalThis.linregTeachUpkeep.observe(document.body, { childList: true, subtree: true });
  // A figure may have been drawn before this script loaded.
  document.querySelectorAll(".js-plotly-plot").forEach(describe);
  document.addEventListener("plotlywidget-after-render", keepFitted);
  restSurfaces();
}

export default { initialize };
