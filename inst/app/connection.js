"use strict";

// Sends requests to R, and gives each view that comes back to `onView`. When R
// does not answer, it says so in the element `notice`, and reconnects.
function createConnection(notice, onView) {
  // In seconds: how often to check on a quiet connection, and how long to wait
  // for an answer before saying so, and before trying a new connection.
  const CHECK_AFTER = 5;
  const NOTICE_AFTER = 3;
  const REPLACE_AFTER = 10;
  const DROPPED_FOR = 20;
  const NOTICES = {
    slow: "R is not answering. Waiting…",
    lost: "The connection was lost. Reconnecting… Your tally is kept.",
    blocked:
      "The page loaded, but its WebSocket connection to R did not open. " +
      "A proxy or firewall may be blocking it. Try another network.",
    pressed: " One press is kept until R answers. Any others do not count.",
    dropped:
      "The game was restarted, so your last press or unfinished game did not " +
      "count. Your own tally is kept.",
  };

  const visitor = storedValue("sessionStorage", "visitor");
  const saved = storedValue("sessionStorage", "tally");
  const last = storedValue("sessionStorage", "last");
  // The notice of what is wrong with the connection, if anything is.
  let trouble = "";
  let droppedAt = null;
  let open = false;
  let everOpen = false;
  let waiting = true;
  // Counted by a timer and not by the clock, so that a phone's sleep is not
  // taken for R's silence.
  let seconds = 0;
  // A move that has had no answer is sent again on the next connection. R
  // ignores it if it did arrive the first time.
  let unanswered = null;

  function randomId() {
    const bytes = crypto.getRandomValues(new Uint8Array(16));
    return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  // With no move, this only asks for the view.
  function send(move = null) {
    if (trouble && unanswered) return;
    unanswered = move;
    if (trouble) report(trouble);
    transmit();
  }

  function transmit() {
    if (!waiting) seconds = 0;
    waiting = true;
    if (!open) return;
    const request = { visitor: visitor.get(), saved: saved.get(), last: last.get(), move: unanswered };
    Shiny.setInputValue("request", request, { priority: "event" });
  }

  function receive(view) {
    waiting = false;
    seconds = 0;
    unanswered = null;
    trouble = "";
    // This needs no answer, so it goes by itself.
    if (!view.dropped) droppedAt = null;
    else droppedAt ??= Date.now();
    const isRecent = droppedAt && Date.now() - droppedAt < DROPPED_FOR * 1000;
    announce(isRecent ? NOTICES.dropped : "");
    last.set({ step: view.step, stage: view.stage });
    if (view.stage !== "splash") saved.set(view.counts);
    onView(view);
  }

  function report(text) {
    trouble = text;
    announce(unanswered ? text + NOTICES.pressed : text);
  }

  // A screen reader would read the notice again each time that it was written.
  function announce(text) {
    if (notice.textContent !== text) notice.textContent = text;
  }

  function onOpen() {
    open = everOpen = true;
    seconds = 0;
    transmit();
  }

  function onClose() {
    open = false;
    waiting = true;
    report(everOpen ? NOTICES.lost : NOTICES.blocked);
  }

  // Shiny's own reconnecting waits for the socket to close, which can take
  // minutes on a dead network, and it never retries a first connection.
  function reconnect(app) {
    onClose();
    seconds = 0;
    const socket = app.$socket;
    if (socket) {
      socket.onopen = socket.onmessage = socket.onclose = null;
      socket.close();
      app.$removeSocket();
    }
    app.reconnect();
  }

  function tick() {
    const app = Shiny.shinyapp;
    if (!app?.$initialInput) return;
    seconds += 1;
    if (!app.isConnected() || (waiting && seconds >= REPLACE_AFTER)) {
      reconnect(app);
    } else if (!waiting && seconds >= CHECK_AFTER) {
      send();
    } else if (waiting && seconds >= NOTICE_AFTER && !trouble) {
      report(NOTICES.slow);
    }
  }

  if (!visitor.get()) visitor.set(randomId());
  $(document).on("shiny:sessioninitialized", onOpen);
  $(document).on("shiny:disconnected", onClose);
  Shiny.addCustomMessageHandler("monty-view", receive);
  setInterval(tick, 1000);
  return { send };
}
