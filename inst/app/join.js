"use strict";

// Says how students join. R tells whether the game is `open` to other computers,
// and at which `urls`.
Shiny.addCustomMessageHandler("monty-join", ({ open, urls }) => {
  const byId = (id) => document.getElementById(id);
  // On a student's phone, these addresses would mean the phone itself.
  const ownComputer = ["localhost", "127.0.0.1", "0.0.0.0", "[::1]"];
  const here = location.origin + location.pathname.replace(/\/$/, "");
  const choices = ownComputer.includes(location.hostname) ? urls : [here];
  const state = [open ? "unknown" : "closed", "known"][choices.length] ?? "several";
  const link = (url) => Object.assign(document.createElement("a"), { href: url, textContent: url });

  for (const part of document.querySelectorAll("[data-join]")) {
    part.hidden = part.dataset.join !== state;
  }
  byId("addresses").replaceChildren(...choices.map(link));
  if (state !== "known") return;
  byId("address").textContent = choices[0];
  byId("qr").onload = () => (byId("qr").hidden = false);
  byId("qr").src = `join.svg?url=${encodeURIComponent(choices[0])}`;
});
