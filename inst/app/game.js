"use strict";

// Sends the player's moves to R, and draws each view that comes back. The
// rules are all in R.
(function () {
  // How long a door takes to swing, as in stage.css.
  const SWING_MS = 700;

  const byId = (id) => document.getElementById(id);
  const show = byId("show");
  const doors = [...document.querySelectorAll(".door")];
  const speaker = createSpeaker(show.dataset.sounds.split(" "));
  let step = 0;

  function send(move) {
    speaker.unlock();
    Shiny.setInputValue("move", { ...move, step }, { priority: "event" });
  }

  function onPress(button, move) {
    button.addEventListener("click", (event) => {
      const doubleClick = event.detail === 2;
      if (!doubleClick && !button.classList.contains("settling")) send(move);
    });
  }

  // Taps and keys carry no click count, so the button that a second one would
  // land on is deaf for a moment.
  function settle(button) {
    button.classList.add("settling");
    setTimeout(() => button.classList.remove("settling"), SWING_MS);
  }

  function drawDoor(door, view) {
    const gift = door.querySelector(".gift");
    const open = view.gift !== "";
    const wasOpen = door.classList.contains("open");
    if (open && !wasOpen) {
      gift.replaceChildren(byId(`gift-${view.gift}`).content.cloneNode(true));
      gift.dataset.gift = view.gift;
    } else if (wasOpen && !open) {
      setTimeout(() => emptyIfShut(door, gift), SWING_MS);
    }
    door.classList.toggle("open", open);
    door.classList.toggle("mine", view.mine);
    door.setAttribute("aria-label", view.label);
    door.setAttribute("aria-disabled", open);
    door.querySelector(".door-tag").textContent = view.tag;
  }

  function emptyIfShut(door, gift) {
    if (door.classList.contains("open")) return;
    gift.replaceChildren();
    delete gift.dataset.gift;
  }

  function drawTally(row, view) {
    row.querySelector(".count").textContent = view.count;
    row.querySelector(".percent").textContent = view.percent;
    row.style.setProperty("--share", view.share);
  }

  function guide(view) {
    if (view.stage === "splash") {
      byId("start").disabled = false;
      byId("start").focus();
    } else if (view.stage === "pick") {
      // The group, since a ring round one door would suggest picking it.
      byId("doors").focus();
      // Older Shiny sends no outputs until told that they have come into view.
      $("#lesson").trigger("shown");
    } else if (view.stage === "offer") {
      settle(document.querySelector(".door.mine"));
    } else {
      byId("again").focus();
      settle(byId("again"));
    }
  }

  function draw(view) {
    step = view.step;
    show.dataset.stage = view.stage;
    show.dataset.outcome = view.outcome;
    byId("headline").textContent = view.headline;
    byId("detail").textContent = view.detail;
    doors.forEach((door, i) => drawDoor(door, view.doors[i]));
    for (const [strategy, tally] of Object.entries(view.tally)) {
      drawTally(byId(`tally-${strategy}`), tally);
    }
    guide(view);
    if (byId("sound").checked) speaker.play(view.sounds);
  }

  function onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.repeat) {
      // A held Enter would otherwise press every button that takes the focus.
      if (event.key === "Enter") event.preventDefault();
      return;
    }
    const door = byId(`door-${event.key}`);
    if (door && door.getAttribute("aria-disabled") === "false") {
      door.focus();
      door.click();
    }
  }

  // Multiples of irrational numbers look scattered, and are the same each time.
  function makeConfetti() {
    for (let i = 0; i < 70; i++) {
      const piece = document.createElement("i");
      piece.style.left = `${((i * 0.618034) % 1) * 100}%`;
      piece.style.background = `hsl(${(i * 47) % 360} 95% 65%)`;
      piece.style.animationDelay = `${0.4 + ((i * Math.SQRT2) % 1) * 1.2}s`;
      piece.style.animationDuration = `${1.8 + ((i * Math.E) % 1)}s`;
      byId("confetti").append(piece);
    }
  }

  makeConfetti();
  doors.forEach((door, i) => onPress(door, { door: i + 1 }));
  onPress(byId("start"), { deal: true });
  onPress(byId("again"), { deal: true });
  byId("sound").addEventListener("change", speaker.stop);
  $("#convergence").on("shiny:value", () => byId("invitation")?.remove());
  document.addEventListener("keydown", onKey);
  $(document).on("shiny:disconnected", () => (byId("offline").hidden = false));
  Shiny.addCustomMessageHandler("monty-view", draw);
})();
