// Lets a mouse, a finger or the keyboard drag on one panel of the picture.

const KEYS_HELP =
  "Arrow keys move the pointer, with Shift for small steps. Space picks up and puts down.";

function addGrip(picture, layout, { name, control, box: [left, top, width, height] }, post) {
  const grip = make("div", picture, {
    class: "lt-grip",
    tabindex: 0,
    role: "application",
    "aria-label": `The ${name} panel. ${KEYS_HELP}`,
    "data-panel": name,
  });
  const percent = (share) => `${100 * share}%`;
  grip.style.left = percent(left / layout.width);
  grip.style.top = percent(top / layout.height);
  grip.style.width = percent(width / layout.width);
  grip.style.height = percent(height / layout.height);
  const cursor = make("div", grip, { class: "lt-cursor" });
  setText(make("div", grip, { class: "lt-keys" }), "Arrows move, Space grabs and drops");

  let [across, down, held] = [0.5, 0.5, false];
  const report = (kind) => {
    held = kind !== "release";
    post({ kind, control, value: [left + across * width, top + down * height] });
  };
  const follow = (kind, event) => {
    const area = grip.getBoundingClientRect();
    across = (event.clientX - area.left) / area.width;
    down = (event.clientY - area.top) / area.height;
    report(kind);
  };
  grip.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    grip.setPointerCapture(event.pointerId);
    follow("press", event);
  };
  grip.onpointermove = (event) => grip.hasPointerCapture(event.pointerId) && follow("drag", event);
  grip.onlostpointercapture = grip.onblur = () => held && report("release");

  const within = (share) => Math.min(Math.max(share, 0), 1);
  const placeCursor = () => {
    [cursor.style.left, cursor.style.top] = [percent(within(across)), percent(within(down))];
    cursor.classList.toggle("lt-held", held);
  };
  grip.onfocus = placeCursor;
  grip.takeKey = (event) => {
    if (event.key in ARROWS) {
      const pixels = event.shiftKey ? 1 : 8;
      across = within(across + (ARROWS[event.key][0] * pixels) / width);
      down = within(down + (ARROWS[event.key][1] * pixels) / height);
      if (held) report("drag");
    } else if (event.key === " ") {
      report(held ? "release" : "press");
    } else return false;
    placeCursor();
    return true;
  };
}
