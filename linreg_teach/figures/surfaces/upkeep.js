// Keeps a page with plotly figures working, where plotly and anywidget leave it to chance.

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

// anywidget gives a widget two seconds to load, and after that drops every message sent to it:
// the lab draws, but never moves. Starting plotly can keep a slow laptop busy for longer.
function outlastTimeout(model) {
  const shared = Object.getPrototypeOf(model);
  if (model.get("_model_name") !== "AnyModel" || !model.comm) return;
  if (!shared.linregTeachImpatient) {
    const impatient = (shared.linregTeachImpatient = shared._handle_comm_msg);
    const plain = Object.getPrototypeOf(shared)._handle_comm_msg;
    shared._handle_comm_msg = function (message) {
      return impatient.call(this, message).catch((error) => {
        if (!/Failed to initialize/.test(error?.message)) throw error;
        return plain.call(this, message);
      });
    };
  }
  // A widget that is older than this script holds the old handler, and may have missed messages.
  model.comm.on_msg(shared._handle_comm_msg.bind(model));
  shared.linregTeachImpatient
    .call(model, { content: { data: {} } })
    .catch(() => model.comm.send({ method: "request_state" }));
}

function initialize({ model }) {
  for (const loading of Object.values(model.widget_manager?._models ?? {})) {
    loading.then(outlastTimeout).catch(console.warn);
  }
  // Once for the page, however many kernels come and go.
  if (globalThis.linregTeachUpkeep) return;
  globalThis.linregTeachUpkeep = new MutationObserver((changes) => {
    for (const { target, removedNodes } of changes) {
      removedNodes.forEach(releaseContexts);
      if (target.classList?.contains("js-plotly-plot")) describe(target);
    }
  });
  globalThis.linregTeachUpkeep.observe(document.body, { childList: true, subtree: true });
  document.addEventListener("plotlywidget-after-render", keepFitted);
}

export default { initialize };
