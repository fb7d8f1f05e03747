// Shows R's text and plots. Text is only ever added as text, never as HTML.

import { button, byId, download, element } from "./dom.js";
import { preview } from "./preview.js";
import { isBusy } from "./status.js";

// Older output is dropped, so that a loop that prints cannot freeze the page.
const maxLines = 5000;
const maxPlots = 20;
const longestLine = 1000;
const lines = new RegExp(
  `[^\\n]{0,${longestLine}}\\n|[^\\n]{1,${longestLine}}`,
  "g",
);

export class Output {
  #box = byId("output");
  #lines = [];
  #canvases = new Map();
  #dropped = false;
  #waiting = [];
  #timer;
  // Whether new output scrolls into view. Scrolling up turns this off.
  #following = true;
  #top = 0;

  constructor() {
    byId("clear").onclick = () => this.clear();
    byId("save-output").onclick = () => {
      const blocks = [...this.#box.querySelectorAll("pre")];
      const ended = (pre) => pre.textContent.replace(/\n?$/, "\n");
      download("output.txt", blocks.map(ended).join(""));
    };
  }

  // How many characters fit across.
  get width() {
    const ruler = element("span", { textContent: "0".repeat(10) });
    const block = this.#box.appendChild(element("pre", {}, ruler));
    const width =
      (10 * block.clientWidth) / ruler.getBoundingClientRect().width;
    block.remove();
    return Math.max(20, Math.min(100, Math.floor(width) - 2));
  }

  clear() {
    this.#box.replaceChildren();
    this.#lines = [];
    this.#waiting = [];
    this.#dropped = false;
  }

  reveal() {
    byId("output-pane").scrollIntoView({ block: "nearest" });
    this.#box.scrollTop = this.#box.scrollHeight;
    this.#following = true;
    this.#top = this.#box.scrollTop;
  }

  // `kind` is a class in style.css. The text need not end a line.
  write(kind, text) {
    const last = this.#waiting.at(-1);
    if (last?.kind === kind) last.text += text;
    else this.#waiting.push({ kind, text });
    this.#timer ??= setTimeout(() => this.flush(), 100);
  }

  say(kind, text) {
    this.write(kind, `${text}\n`);
  }

  // Says `text`, above a button that works once, when R is not busy.
  offer(kind, text, label, action) {
    this.say(kind, text);
    const offer = button(label, () => {
      if (isBusy()) return;
      offer.remove();
      action();
    });
    this.#add(offer);
  }

  showPage(name, bytes, onDownload) {
    const save = button(`Download ${name}`, onDownload);
    this.#add(element("figure", {}, preview(name, bytes), save));
  }

  flush() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const added = this.#waiting
      .splice(0)
      .flatMap(({ kind, text }) =>
        (text.match(lines) ?? []).map((line) => [kind, line]),
      );
    this.#change(() => {
      for (const [kind, line] of added.slice(-maxLines - 1))
        this.#addLine(kind, line);
      for (const line of this.#lines.splice(0, this.#lines.length - maxLines)) {
        this.#drop(
          line.parentNode.childNodes.length > 1 ? line : line.parentNode,
        );
      }
    });
  }

  // R sends a plot in layers, and may add to it in a later run. The plot then
  // moves to the end, even if it was cleared.
  draw({ event, id, image }) {
    if (event === "canvasNewPage") this.#canvases.delete(id);
    if (event !== "canvasImage") return;
    if (!this.#canvases.has(id)) this.#canvases.set(id, newPlot(image));
    const canvas = this.#canvases.get(id);
    canvas.getContext("2d").drawImage(image, 0, 0);
    image.close();
    this.#add(canvas.parentNode);
  }

  #addLine(kind, text) {
    if (this.#box.lastChild?.className !== kind) {
      this.#box.append(element("pre", { className: kind }));
    }
    const last = this.#box.lastChild.lastChild;
    if (last && last.length < longestLine && !last.data.endsWith("\n")) {
      last.appendData(text);
    } else this.#lines.push(this.#box.lastChild.appendChild(new Text(text)));
  }

  #add(node) {
    this.flush();
    this.#change(() => {
      this.#box.append(node);
      const figures = this.#box.querySelectorAll("figure");
      if (figures.length > maxPlots) this.#drop(figures[0]);
    });
  }

  #change(action) {
    const box = this.#box;
    const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 5;
    this.#following = atEnd || (this.#following && box.scrollTop >= this.#top);
    action();
    if (this.#following) box.scrollTop = box.scrollHeight;
    this.#top = box.scrollTop;
  }

  #drop(node) {
    node.remove();
    if (this.#dropped) return;
    this.#dropped = true;
    const textContent = `Only the last ${maxLines.toLocaleString("en")} lines and ${maxPlots} plots are shown.\n`;
    this.#box.prepend(element("pre", { className: "warning", textContent }));
  }
}

function newPlot({ width, height }) {
  const canvas = element("canvas", {
    width,
    height,
    role: "img",
    ariaLabel: "A plot",
  });
  const save = () => canvas.toBlob((blob) => download("plot.png", blob));
  element("figure", {}, canvas, button("Download this plot", save));
  return canvas;
}
