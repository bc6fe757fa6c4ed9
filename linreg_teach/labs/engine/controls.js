// Reads the lab's ipywidgets as the reader works them, shows Python's values on them, and runs Play.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
// JupyterLab would use these keys to move between cells, or to fold the lesson up.
const MOVING_KEYS = [...Object.keys(ARROWS), "PageUp", "PageDown", "Home", "End"];

class Controls {
  #held = null;
  #timer = null;
  #rewinds = false;
  isPausing = false;

  // `models` holds the ipywidget of each control that has one.
  constructor({ controls, play }, models, link) {
    Object.assign(this, { controls, play, models, link });
  }

  post(event) {
    this.isPausing = false;
    if (this.play) this.#rewinds ||= !this.play.resumesAfter.includes(event.control);
    if (event.control === this.play?.slider) this.#rewinds = false;
    this.link.post(event);
  }

  // A control that the reader has moved since this frame was drawn stays where they put it.
  show({ values, error }) {
    if (error) this.stop();
    this.isPausing &&= this.link.awaits(this.play.slider);
    this.controls.forEach(({ trait }, control) => {
      if (!trait || control === this.#held || this.link.awaits(control)) return;
      this.models[control].set(trait, values[control]);
    });
  }

  listen(root, signal) {
    const on = (target, kind, act) => {
      const listener = (event) => {
        const part = event.composedPath()[0];
        if (!(part instanceof Element) || !root.contains(part)) return;
        const name = /lt-control-(\d+)/.exec(part.closest("[class*=lt-control-]")?.className);
        act(part, name && Number(name[1]), event);
      };
      target.addEventListener(kind, listener, { capture: true, signal });
    };
    // The window hears a key first. JupyterLab ignores one that has been used, but a slider does not.
    on(window, "keydown", (...given) => this.#onKey(...given));
    on(root, "keydown", (_part, _control, event) => event.defaultPrevented && event.stopPropagation());
    on(root, "pointerdown", (part, control) => this.#followSlider(part, control));
    on(root, "focusin", (part) => part.matches(".widget-readout") && getSelection().selectAllChildren(part));
    on(root, "focusout", (part, control) => part.matches(".widget-readout") && this.#type(part, control));
    on(root, "change", (part, control) => {
      if (part.type === "file") return;
      const value = part.type === "checkbox" ? part.checked : (part.selectedIndex ?? part.value);
      this.post({ kind: "set", control, value });
    });
    on(root, "click", (part, control) => {
      if (control === null || !part.closest("button[class*=lt-control-]")) return;
      if (control !== this.play?.button) this.post({ kind: "click", control });
      else if (this.#timer) this.#pause();
      else this.#start();
    });
    signal.addEventListener("abort", () => this.stop());
  }

  #followSlider(part, control) {
    const slider = part.closest(".noUi-target")?.noUiSlider;
    if (!slider) return;
    if (control === this.play?.slider) this.stop();
    slider.off(".lab");
    slider.on("start.lab", () => (this.#held = control));
    slider.on("end.lab", () => (this.#held = null));
    slider.on("slide.lab", ([value]) => this.post({ kind: "set", control, value }));
    slider.on("change.lab", ([value]) => this.#move(control, this.#rest(control, value)));
  }

  // A slider of frames has places between them, through which marks glide. It rests only on frames.
  #rest(control, index) {
    const { stride } = this.controls[control];
    return Math.ceil(index / stride) * stride;
  }

  #move(control, index) {
    const last = this.models[control].get("_options_labels").length - 1;
    const value = Math.min(Math.max(index, 0), last);
    this.post({ kind: "set", control, value });
    this.models[control].set("index", value);
  }

  // The readout shows the slider's own value again. Python moves the slider if the text is a number.
  #type(readout, control) {
    const model = this.models[control];
    const [value, before] = [readout.textContent, model.get("_options_labels")[model.get("index")]];
    readout.textContent = before;
    if (value !== before) this.post({ kind: "type", control, value });
  }

  #onKey(part, control, event) {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (part.matches(".widget-readout")) {
      if (key === "Escape") part.textContent = "";
      if (key !== "Enter" && key !== "Escape") return;
      part.parentElement.querySelector(".noUi-handle").focus();
    } else if (part.takeKey?.(event)) {
      // The picture has used the key.
    } else if (!MOVING_KEYS.includes(key) || part.matches("[type=text]")) {
      return;
    } else if (part.matches("select")) {
      return event.stopPropagation();
    } else {
      const slider = part.matches(".noUi-handle") ? control : this.play?.slider;
      if (slider !== undefined) this.#step(slider, key);
    }
    event.preventDefault();
  }

  #step(control, key) {
    if (control === this.play?.slider) this.stop();
    const [model, { stride }] = [this.models[control], this.controls[control]];
    const places = model.get("_options_labels").length;
    const page = Math.max(Math.round(places / stride / 10), 2);
    const [right, down] = ARROWS[key] ?? [];
    const steps = { PageUp: page, PageDown: -page, Home: -places, End: places }[key] ?? right - down;
    this.#move(control, this.#rest(control, model.get("index")) + steps * stride);
  }

  #start() {
    const { slider, button, intervalMs, glideMs } = this.play;
    const index = this.models[slider].get("index");
    let next = this.#rewinds || index >= this.link.frame.playUntil ? 0 : index + 1;
    let due = performance.now();
    const advance = () => {
      // Play shows every frame, so it waits for a slow kernel.
      if (this.link.isFull) return (this.#timer = setTimeout(advance, 5));
      this.#move(slider, next);
      if (next >= this.link.frame.playUntil) return this.stop();
      const waitMs = next++ % this.controls[slider].stride ? glideMs : intervalMs;
      due = Math.max(due + waitMs, performance.now());
      this.#timer = setTimeout(advance, due - performance.now());
    };
    this.models[button].set({ description: "Pause", icon: "pause" });
    advance();
  }

  // It stops on the frame that is on the screen. Later ones that are on their way are not shown.
  #pause() {
    const { slider } = this.play;
    this.stop();
    this.#move(slider, this.#rest(slider, this.link.frame.values[slider]));
    this.isPausing = true;
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.models[this.play?.button]?.set({ description: "Play", icon: "play" });
  }
}
