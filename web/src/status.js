// Shows whether R is "starting", "ready", "running" or has "failed".

import { byId, setEnabled } from "./dom.js";

export const currentState = () => document.body.dataset.state;

export const isBusy = () => ["starting", "running"].includes(currentState());

export function setStatus(text) {
  byId("status").textContent = text;
}

// Shows a problem above a button that tries again, until R's next job begins.
export function offerRetry(text, retry) {
  byId("problem").hidden = false;
  byId("problem-text").textContent = text;
  byId("retry").onclick = retry;
}

export function setState(state, text) {
  byId("problem").hidden = true;
  document.body.dataset.state = state;
  setStatus(text);
  for (const id of ["run", "knit", "restart"])
    setEnabled(id, state === "ready");
  setEnabled("stop", state === "running");
  byId("loading").hidden = state === "ready" || state === "failed";
  byId("loading").removeAttribute("value");
}

export const showDownload = (what) => (done, total) => {
  const megabytes = (bytes) => Math.round(bytes / 1e6);
  setStatus(
    `Downloading ${what}: ${megabytes(done)} of ${megabytes(total)} MB`,
  );
  byId("loading").value = done / total;
};
