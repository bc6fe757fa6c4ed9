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

// Once for the page: widgets that are made later inherit the mended handler.
function forgiveSlowStarts(model) {
  if (globalThis.linregTeachForgives) return;
  globalThis.linregTeachForgives = true;
  for (const loading of Object.values(model.widget_manager?._models ?? {})) {
    loading.then(outlastTimeout).catch(console.warn);
  }
}

