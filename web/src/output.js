// Shows R's text and plots. Text is only ever added as text, never as HTML.

import { button, byId, download, element } from "./dom.js";

// Older output is dropped, so that a loop that prints cannot freeze the page.
const maxLines = 5000;
const maxPlots = 20;

export class Output {
  #box = byId("output");
  #lines = [];
  #canvases = new Map();
  #dropped = false;
  #waiting = [];
  #timer;

  constructor() {
    byId("clear").onclick = () => this.clear();
    byId("save-output").onclick = () => {
      const blocks = [...this.#box.querySelectorAll("pre")];
      download("output.txt", new Blob(blocks.map((pre) => pre.textContent)));
    };
  }

  clear() {
    this.#box.replaceChildren();
    this.#lines = [];
    this.#waiting = [];
    this.#dropped = false;
  }

  // `kind` is a class in style.css.
  write(kind, text) {
    this.#waiting.push({ kind, text });
    this.#timer ??= setTimeout(() => this.flush(), 100);
  }

  flush() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (this.#waiting.length === 0) return;
    for (const { kind, text } of this.#waiting.splice(0).slice(-maxLines - 1)) {
      if (this.#box.lastChild?.className !== kind) {
        this.#box.append(element("pre", { className: kind }));
      }
      this.#lines.push(this.#box.lastChild.appendChild(new Text(`${text}\n`)));
    }
    for (const line of this.#lines.splice(0, this.#lines.length - maxLines)) {
      this.#drop(
        line.parentNode.childNodes.length > 1 ? line : line.parentNode,
      );
    }
    this.#box.scrollTop = this.#box.scrollHeight;
  }

  // R sends a plot in layers, and may add to it in a later run.
  draw({ event, id, image }) {
    if (event === "canvasNewPage") this.#canvases.delete(id);
    if (event !== "canvasImage") return;
    if (!this.#canvases.has(id)) this.#canvases.set(id, this.#addPlot(image));
    this.#canvases.get(id).getContext("2d").drawImage(image, 0, 0);
    image.close();
  }

  #addPlot({ width, height }) {
    this.flush();
    const canvas = element("canvas", {
      width,
      height,
      role: "img",
      ariaLabel: "A plot",
    });
    const figure = element("figure");
    const save = () => canvas.toBlob((blob) => download("plot.png", blob));
    figure.append(canvas, button("Download this plot", save));
    this.#box.append(figure);
    const figures = this.#box.querySelectorAll("figure");
    if (figures.length > maxPlots) this.#drop(figures[0]);
    this.#box.scrollTop = this.#box.scrollHeight;
    return canvas;
  }

  #drop(node) {
    node.remove();
    if (this.#dropped) return;
    this.#dropped = true;
    const textContent = `Only the last ${maxLines.toLocaleString("en")} lines and ${maxPlots} plots are shown.\n`;
    this.#box.prepend(element("pre", { className: "warning", textContent }));
  }
}
