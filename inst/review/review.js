// Saves each mark as it is typed, and lets the keyboard move among the boxes.
(() => {
  const main = document.querySelector("main");
  const status = document.getElementById("status");
  const all = (selector) => [...document.querySelectorAll(selector)];
  const fields = all("[data-field]");
  const boxes = all("input[data-field]");
  const studentsOf = (field) => field.dataset.students.split(", ").map(Number);

  // One message is on its way at a time. What is typed meanwhile waits, and so
  // does a link, so that no mark is left behind.
  let waiting = new Map();
  let sent = null;
  let serial = 0;
  let nextPage = null;
  const isBusy = () => sent !== null || waiting.size > 0;

  function say(text, state) {
    status.textContent = text;
    status.className = state;
  }

  function send() {
    if (sent !== null || waiting.size === 0) return;
    [sent, waiting] = [waiting, new Map()];
    say("Saving", "busy");
    const message = { ...main.dataset, serial: ++serial, changes: [...sent.values()] };
    Shiny.setInputValue("changes", message, { priority: "event" });
  }

  function receive(reply) {
    if (reply.error) {
      // These are tried again with the next change.
      waiting = new Map([...sent, ...waiting]);
      sent = nextPage = null;
      say(`Not saved: ${reply.error} Press Enter in any box to try again.`, "failed");
      return;
    }
    sent = null;
    for (const score of all("[data-score]")) score.textContent = reply.scores[score.dataset.score - 1];
    for (const count of all("[data-left]")) count.textContent = reply.left[count.dataset.left];
    document.getElementById("progress").textContent = reply.progress;
    say("Saved", "saved");
    send();
    if (nextPage && !isBusy()) location.assign(nextPage);
  }

  // A mark that is out of range is no mark, whatever was typed on the way to it.
  function markIn(box) {
    const text = box.value.trim().replace(",", ".");
    const isValid = text === "" || (/^\d*\.?\d*$/.test(text) && Number(text) <= box.dataset.most);
    box.setAttribute("aria-invalid", !isValid);
    return isValid ? text : "";
  }

  function note(field) {
    const { field: name, file } = field.dataset;
    const value = field.matches("input") ? markIn(field) : field.value;
    const students = file ? [Number(value)] : studentsOf(field);
    waiting.delete(field);
    waiting.set(field, { students, field: name, value: file ?? value });
    // A box for several students fills in each one's own.
    for (const box of students.length > 1 ? boxes : []) {
      if (box !== field && students.includes(studentsOf(box)[0])) box.value = value;
    }
  }

  function give(box, value) {
    box.value = value;
    note(box);
  }

  function giveAll() {
    const isOpen = (box) => box.value === "" && "asked" in box.dataset && box.dataset.field !== "cap";
    for (const box of boxes.filter(isOpen)) {
      if (studentsOf(box).length === 1) give(box, box.dataset.most);
    }
    // What is typed next takes the place of this box's mark.
    document.activeElement.select?.();
    send();
  }

  function open(link) {
    if (!link) return;
    if (isBusy()) nextPage = link.href;
    else location.assign(link.href);
    send();
  }

  const turnPage = (way) => open(document.querySelector(`a[rel=${way}]`));

  function focus(box) {
    box.focus({ preventScroll: true });
    box.select();
    box.closest(".card, .together")?.scrollIntoView({ block: "start" });
  }

  // Goes to the next box that has no mark yet, or else to the link onwards.
  function goOn(box) {
    if (box.getAttribute("aria-invalid") === "true") return;
    const later = boxes.slice(boxes.indexOf(box) + 1);
    const next = later.find((other) => other.value === "" && "asked" in other.dataset);
    if (next) focus(next);
    else document.querySelector("a[rel=next]").focus();
  }

  const boxKeys = {
    Enter(box) {
      const { proposed, asked } = box.dataset;
      if (box.value === "" && proposed !== "" && asked !== undefined) give(box, proposed);
      goOn(box);
    },
    f(box) {
      give(box, box.dataset.most);
      goOn(box);
    },
    ArrowDown: (box) => focus(boxes[boxes.indexOf(box) + 1] ?? box),
    ArrowUp: (box) => focus(boxes[boxes.indexOf(box) - 1] ?? box),
  };
  const pageKeys = { a: giveAll, n: () => turnPage("next"), p: () => turnPage("prev") };

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches("textarea, select")) return;
    const action = (boxes.includes(target) && boxKeys[key]) || pageKeys[key];
    if (!action || fields[0]?.disabled) return;
    event.preventDefault();
    action(target);
    send();
  });

  document.addEventListener("input", ({ target }) => {
    note(target);
    send();
  });

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a:not([target])");
    if (link && isBusy()) {
      event.preventDefault();
      open(link);
    }
  });

  document.getElementById("all")?.addEventListener("click", giveAll);
  addEventListener("beforeunload", (event) => isBusy() && event.preventDefault());
  // A page that the Back button brings from memory has no connection.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  for (const code of all("pre[data-line]")) {
    code.scrollTop = (code.dataset.line - 1) * parseFloat(getComputedStyle(code).lineHeight);
  }

  Shiny.addCustomMessageHandler("saved", receive);
  $(document).on("shiny:sessioninitialized", () => {
    for (const field of fields) field.disabled = false;
    say("Saved", "saved");
    const first = boxes.find((box) => box.value === "" && "asked" in box.dataset);
    (first ?? document.querySelector("a.begin"))?.focus({ preventScroll: first === boxes[0] });
  });
  $(document).on("shiny:disconnected", () => {
    for (const field of fields) field.disabled = true;
    const lost = isBusy() ? "Your last mark may not be saved." : "All your marks are saved.";
    say(`R has stopped. ${lost} Start the review again to go on.`, "failed");
  });
})();
