// Carries the reader's events to Python, and frames back. view.py is the other end.
//
// Each message repeats every event that has had no answer, so a lost message costs nothing.
// Several may be on their way at once: as many as fill the network's delay, and no more, so that
// none waits in a queue before a slow kernel.

const MOST_ON_THE_WAY = 8;
const SHORTEST_FRAME_MS = 16;
const RETRY_MS = 1000;
const SILENCE_MS = 2500;
// A newer event of these kinds makes the one before it needless.
const REPLACEABLE = ["set", "drag"];

const TROUBLES = {
  gone:
    "This lab has stopped, because its kernel was shut down or restarted. " +
    "Run the cells again, from the top of the notebook.",
  offline:
    "This lab has no connection to JupyterLab. It will go on when the connection returns. " +
    "If JupyterLab was started again, use its new tab and run the cells from the top.",
  silent:
    "Python has not answered yet. A cell may be running, or the network may be down. " +
    "The lab will catch up by itself.",
};

class Link {
  #sender = Math.random().toString(36);
  #events = [];
  #sentAt = new Map();
  #sent = 0;
  #isLost = false;
  #isBroken = false;
  #delayMs = Infinity;
  #silentSince = null;
  #retry;

  constructor(channel, onFrame, signal) {
    Object.assign(this, { channel, frame: JSON.parse(channel.get("frame")) });
    this.kernelId = channel.widget_manager.kernel?.id;
    const listener = () => (this.#receive(), onFrame());
    channel.on("change:frame", listener);
    signal.addEventListener("abort", () => {
      channel.off("change:frame", listener);
      clearTimeout(this.#retry);
    });
  }

  post(event) {
    const last = this.#events.at(-1);
    const repeats = last?.kind === event.kind && last.control === event.control;
    if (repeats && REPLACEABLE.includes(event.kind)) this.#events.pop();
    this.#events.push({ ...event });
    this.#flush();
  }

  awaits(control) {
    return this.#events.some((event) => event.control === control);
  }

  get isFull() {
    const frameMs = Math.max(this.frame.workMs, SHORTEST_FRAME_MS);
    const room = this.#delayMs < Infinity ? Math.ceil(this.#delayMs / frameMs) : 1;
    return this.#sentAt.size >= Math.min(Math.max(room, 1), MOST_ON_THE_WAY);
  }

  // Why the lab does not answer, or "". Only JupyterLab's widget manager shows its kernel.
  get trouble() {
    const { kernel } = this.channel.widget_manager;
    const isReplaced = this.kernelId && (kernel?.id !== this.kernelId || kernel.status === "dead");
    if (isReplaced || this.#isBroken || !this.channel.comm_live) return TROUBLES.gone;
    if (kernel && kernel.connectionStatus !== "connected") return TROUBLES.offline;
    const isSilent = this.#silentSince && performance.now() - this.#silentSince > SILENCE_MS;
    return isSilent ? TROUBLES.silent : "";
  }

  #flush() {
    const hasNews = this.#isLost || this.#events.some((event) => !event.number);
    if (!hasNews || this.isFull) return;
    const [number, events] = [++this.#sent, this.#events];
    for (const event of events) event.number ??= number;
    try {
      const copies = structuredClone(events);
      this.channel.send({ sender: this.#sender, number, events: copies, somethingWasLost: this.#isLost });
    } catch {
      this.#isBroken = true;
      return;
    }
    this.#isLost = false;
    this.#sentAt.set(number, performance.now());
    this.#silentSince ??= performance.now();
    if (this.#sentAt.size === 1) this.#awaitAnswer();
  }

  #awaitAnswer() {
    clearTimeout(this.#retry);
    const giveUp = () => {
      this.#sentAt.clear();
      this.#isLost = true;
      this.#flush();
    };
    // The longer the silence, the rarer the tries: each waits in line while a cell runs.
    const silence = performance.now() - this.#silentSince;
    this.#retry = setTimeout(giveUp, RETRY_MS + 2 * this.frame.workMs + silence / 4);
  }

  #receive() {
    const frame = JSON.parse(this.channel.get("frame"));
    this.#isLost ||= frame.number !== this.frame.number + 1;
    this.frame = frame;
    const answered = frame.answers[this.#sender] ?? 0;
    const waitMs = performance.now() - this.#sentAt.get(answered);
    if (waitMs) this.#delayMs = Math.min(this.#delayMs, waitMs - frame.workMs);
    for (const number of this.#sentAt.keys()) if (number <= answered) this.#sentAt.delete(number);
    this.#events = this.#events.filter((event) => !(event.number <= answered));
    clearTimeout(this.#retry);
    this.#silentSince = this.#sentAt.size ? performance.now() : null;
    if (this.#sentAt.size) this.#awaitAnswer();
    this.#flush();
  }
}
