// Only one tab at a time has the files, so that none can overwrite another's work.

import { byId } from "./dom.js";
import { prefix } from "./storage.js";

const forever = () => new Promise(() => {});

function ask(onTake) {
  byId("elsewhere").showModal();
  byId("take-over").onclick = onTake;
}

// Resolves when this tab has the files: to false if the browser cannot say so,
// as on a site without https. Calls `onLost()` if another tab takes them later.
export async function claimFiles(onLost) {
  const { locks } = navigator;
  const state = await locks?.query().catch(() => undefined);
  if (!state) return false;

  const waiting = new AbortController();
  await new Promise((resolve) => {
    const request = (options) => {
      let held = false;
      const hold = () => {
        held = true;
        resolve();
        return forever();
      };
      locks.request(prefix, options, hold).catch(() => held && lose());
    };
    request({ signal: waiting.signal });
    if (!state.held.some(({ name }) => name === prefix)) return;
    ask(() => {
      waiting.abort();
      request({ steal: true });
    });
  });
  byId("elsewhere").close();
  return true;

  function lose() {
    onLost();
    ask(() => locks.request(prefix, { steal: true }, () => location.reload()));
  }
}

// Escape would leave a page that cannot save.
byId("elsewhere").addEventListener("keydown", (event) => {
  if (event.key === "Escape") event.preventDefault();
});
