// Records when the hand acts, and when a picture inside `stopwatch.within` is next painted.
window.stopwatch = { within: null, acts: [], paints: [] };

let paintIsDue = false;
function touched(node) {
  if (paintIsDue || !stopwatch.within?.contains(node)) return;
  if (!(node.closest ? node : node.parentElement).closest("svg, img, canvas, .lt-caption, .floor")) return;
  paintIsDue = true;
  requestAnimationFrame(() => {
    paintIsDue = false;
    stopwatch.paints.push(performance.now());
  });
}

new MutationObserver((changes) => changes.forEach((change) => touched(change.target))).observe(
  document,
  { subtree: true, attributes: true, childList: true, characterData: true },
);
addEventListener("DOMContentLoaded", () =>
  document.addEventListener("load", (event) => touched(event.target), true),
);

for (const [context, method] of [
  [CanvasRenderingContext2D, "drawImage"],
  [WebGLRenderingContext, "clear"],
  [WebGL2RenderingContext, "clear"],
]) {
  context.prototype[method] = new Proxy(context.prototype[method], {
    apply(original, self, given) {
      touched(self.canvas);
      return Reflect.apply(original, self, given);
    },
  });
}

for (const kind of ["keydown", "input", "pointerdown", "pointermove", "pointerup"]) {
  // A busy page hears an event late, and that wait is part of what the hand feels.
  addEventListener(kind, (event) => stopwatch.acts.push(event.timeStamp), true);
}
