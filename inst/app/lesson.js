"use strict";

// Draws the tallies and the simulation. `send` takes a move to R.
function createLesson(send) {
  const byId = (id) => document.getElementById(id);

  function drawTally(sheet, tally) {
    for (const row of sheet.querySelectorAll(".tally")) {
      const view = tally[row.dataset.strategy];
      row.querySelector(".count").textContent = view.count;
      row.querySelector(".percent").textContent = view.percent;
      row.style.setProperty("--share", view.share);
    }
  }

  function drawClass(view) {
    byId("total").textContent = view.total;
    drawTally(byId("pooled"), view.tally);
  }

  function drawSimulation(view) {
    byId("invitation")?.remove();
    byId("simulated").textContent = view.sentence;
    for (const [strategy, points] of Object.entries(view.lines)) {
      byId(`line-${strategy}`).setAttribute("points", points);
    }
  }

  byId("reset").addEventListener("click", () => send({ reset: true }));
  byId("simulate").addEventListener("click", () => send({ simulate: true }));
  Shiny.addCustomMessageHandler("monty-class", drawClass);
  Shiny.addCustomMessageHandler("monty-simulation", drawSimulation);
  return { drawOwnTally: (tally) => drawTally(byId("own"), tally) };
}
