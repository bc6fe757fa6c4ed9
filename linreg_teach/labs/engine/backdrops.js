// Backdrop images. While a hand is on its way to a switch or menu, Python paints the backdrops that
// it can bring and the browser loads them, so that the choice itself is as quick as any frame.

const MOST_IMAGES = 24;

// Returns a function that gives a stage's image, from among the latest if it is there.
function imageStore() {
  const kept = new Map();
  return (stage) => {
    const image = kept.get(stage.key) ?? new Image();
    kept.delete(stage.key);
    kept.set(stage.key, image);
    if (kept.size > MOST_IMAGES) kept.delete(kept.keys().next().value);
    if (image.src) return image;
    image.alt = stage.description;
    image.draggable = false;
    // As an image, matplotlib's SVG keeps its style sheet and its ids out of the page.
    image.src = `data:image/svg+xml,${encodeURIComponent(stage.svg)}`;
    return image;
  };
}

// Asks for one option at a time, until there are no more or the hand reaches another control.
function fetchAhead(model, el, load) {
  let asked = null;
  const ask = (control, option) => {
    asked = { kind: "ahead", control, option, id: Math.random().toString(36) };
    model.send(asked);
  };
  model.on("msg:custom", ({ answers, stage, more }) => {
    if (stage) load(stage);
    if (answers !== asked?.id) return;
    if (more) ask(asked.control, asked.option + 1);
    else asked = null;
  });

  const onReach = ({ target, relatedTarget }) => {
    const box = target.closest?.("[class*=lt-previews-]");
    if (!box?.closest(".lt-lab").contains(el) || box.contains(relatedTarget)) return;
    const control = Number(/lt-previews-(\d+)/.exec(box.className)[1]);
    if (asked?.control !== control) ask(control, 0);
  };
  const listening = new AbortController();
  for (const kind of ["pointerover", "focusin"]) {
    document.addEventListener(kind, onReach, { signal: listening.signal });
  }
  return () => listening.abort();
}
