// The keys that a lab needs. JupyterLab would take the arrows to move between cells; every other
// key is left to it, so that Shift + Enter still goes on with the lesson.

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// A slider of frames has positions between them, through which marks glide. It rests only on frames.
function framesOf(node) {
  const box = node.closest?.("[class*=lt-glides-]");
  if (!box) return null;
  const parts = Number(/lt-glides-(\d+)/.exec(box.className)[1]);
  const slider = box.querySelector(".noUi-target").noUiSlider;
  return { slider, go: (by) => slider.set((Math.ceil(slider.get() / parts) + by) * parts) };
}

function onKey(event) {
  const { target, key } = event;
  if (!target.closest?.(".lt-lab")) return;
  if (target.matches("select") && key in ARROWS) return event.stopPropagation();
  if (!target.takeKey?.(event)) return;
  event.preventDefault();
  event.stopPropagation();
}

function stepFrames(event) {
  const by = ARROWS[event.key]?.[0];
  const frames = by && event.target.matches?.(".noUi-handle") && framesOf(event.target);
  if (!frames) return;
  frames.go(by);
  event.preventDefault();
  event.stopPropagation();
}

// noUiSlider's own End key goes to where the slider ended when it was made.
function goToEnd(event) {
  if (event.key !== "End" || !event.target.matches?.(".lt-lab .noUi-handle")) return;
  const slider = event.target.closest(".noUi-target").noUiSlider;
  slider.set(slider.options.range.max);
  event.preventDefault();
  event.stopPropagation();
}

function restOnFrames({ target }) {
  const frames = framesOf(target);
  frames?.slider.off("change.frames");
  frames?.slider.on("change.frames", () => frames.go(0));
}

// Once for the page. The window hears a key before JupyterLab does.
function listenForKeys() {
  if (globalThis.linregTeachKeys) return;
  globalThis.linregTeachKeys = true;
  addEventListener("keydown", onKey, true);
  document.addEventListener("keydown", stepFrames, true);
  document.addEventListener("keydown", goToEnd, true);
  addEventListener("pointerdown", restOnFrames, true);
}

