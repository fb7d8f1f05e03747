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
  const connection = createConnection(byId("notice"), draw);
  const lesson = createLesson(connection.send);
  const muted = storedValue("localStorage", "muted");
  // A class's first screen can be shown over a game, which waits behind it.
  const projecting = storedValue("sessionStorage", "projecting");
  const settling = new Map();
  let shown = null;

  function onPress(button, move) {
    button.addEventListener("click", (event) => {
      const doubleClick = event.detail === 2;
      if (doubleClick || button.classList.contains("settling")) return;
      speaker.unlock();
      if (projecting.get()) return project(false);
      connection.send({ ...move, step: shown.step });
      if (shown.stage === "pick") settle(button);
    });
  }

  // Taps and keys carry no click count, so the button that a second one would
  // land on is disabled for a moment, and shows it.
  function settle(button) {
    clearTimeout(settling.get(button));
    setState(button, "settling", true);
    settling.set(button, setTimeout(setState, SWING_MS, button, "settling", false));
  }

  function setState(button, state, on) {
    button.classList.toggle(state, on);
    button.setAttribute("aria-disabled", button.matches(".open, .settling"));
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
    setState(door, "open", open);
    door.classList.toggle("mine", view.mine);
    door.setAttribute("aria-label", view.label);
    door.querySelector(".door-tag").textContent = view.tag;
  }

  function emptyIfShut(door, gift) {
    if (door.classList.contains("open")) return;
    gift.replaceChildren();
    delete gift.dataset.gift;
  }

  function guide(view) {
    if (view.stage === "splash") {
      byId("start").disabled = false;
      byId("start").focus();
    } else if (view.stage === "pick") {
      // The group, since a ring round one door would suggest picking it.
      byId("doors").focus();
    } else if (view.stage === "offer") {
      const mine = document.querySelector(".door.mine");
      mine.focus();
      settle(mine);
    } else {
      byId("again").focus();
      settle(byId("again"));
    }
  }

  // Most views only show that R is still there. Drawing those again would move
  // the focus and repeat the narration.
  function draw(view) {
    lesson.drawOwnTally(view.tally);
    const scene = (view) => JSON.stringify([view?.stage, view?.doors]);
    if (scene(view) !== scene(shown)) drawScene(view);
    shown = view;
  }

  function project(on) {
    projecting.set(on);
    drawScene(shown);
  }

  function drawScene(game) {
    if (game.stage === "splash" || show.dataset.mode !== "class") projecting.set(false);
    const firstScreen = { stage: "splash", outcome: "", headline: "", detail: "", sounds: [] };
    const view = projecting.get() ? { ...game, ...firstScreen } : game;
    show.dataset.stage = view.stage;
    show.dataset.outcome = view.outcome;
    byId("headline").textContent = view.headline;
    byId("detail").textContent = view.detail;
    doors.forEach((door, i) => drawDoor(door, view.doors[i]));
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
    const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const door = byId(`door-${event.key}`);
    if (event.key === "Escape" && shown && show.dataset.mode === "class") project(true);
    if (!["pick", "offer"].includes(show.dataset.stage)) return;
    if (direction) {
      event.preventDefault();
      focusNextDoor(direction);
    } else if (door && !door.classList.contains("open")) {
      door.focus();
      door.click();
    }
  }

  function focusNextDoor(direction) {
    const closed = doors.filter((door) => !door.classList.contains("open"));
    if (direction < 0) closed.reverse();
    closed[(closed.indexOf(document.activeElement) + 1) % closed.length].focus();
  }

  function onSoundSwitch() {
    speaker.stop();
    muted.set(!byId("sound").checked);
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
  byId("class-screen").addEventListener("click", () => project(true));
  byId("sound").checked = muted.get() !== true;
  byId("sound").addEventListener("change", onSoundSwitch);
  document.addEventListener("keydown", onKey);
})();
