// Starts R, gives it one job at a time, and starts it again when it ends.

import { finishPage } from "./knitted.js";
import { isReport, isScript } from "./names.js";
import { downloadKnitting, downloadRuntime } from "./runtime.js";
import { Session } from "./session.js";
import { currentState, setState, setStatus, showDownload } from "./status.js";
import { isExample } from "./workspace.js";

const stopped = new Error("You stopped the run.");

export class Runner {
  #runtime;
  #session;
  #stop;

  // Calls `openFile(name)` for each script or report that R creates.
  constructor(workspace, output, openFile) {
    this.workspace = workspace;
    this.output = output;
    this.listener = {
      write: (kind, text) => {
        if (kind === "progress") setStatus(text.trim() || "Running");
        else if (kind === "hidden") this.#offerRestart(text);
        else output.write(kind, text);
      },
      draw: (layer) => output.draw(layer),
      warn: (text) => output.say("warning", text),
      created: (name) => (isScript(name) || isReport(name)) && openFile(name),
    };
  }

  async start() {
    this.#setState("starting", "Downloading R");
    try {
      const controller = new AbortController();
      this.#runtime ??= await downloadRuntime(showDownload("R"), controller);
      this.#setState("starting", "Starting R");
      this.#session = this.#newSession();
      await this.#session.start();
      this.#setState("ready", "R is ready");
    } catch (error) {
      this.#session?.close(error);
      this.#offerRetry("R could not start.", error, () => this.start());
      this.#setState("failed", "R could not start");
    }
  }

  restart() {
    if (currentState() !== "ready") return;
    this.#session.close(stopped);
    this.output.say("message", "R is restarting. Your files stay.");
    this.start();
  }

  stop() {
    if (currentState() === "running") this.#stop();
  }

  // `name` is the file that `code` comes from, or "" for the console.
  async run(code, name) {
    if (!this.#begin()) return;
    const needsKnitr = isReport(name) || /\bknitr\b/.test(code);
    const library =
      needsKnitr && (await this.#knitting(() => this.run(code, name)));
    if (needsKnitr && !library) return;
    const session = this.#session;
    this.#stop = () => session.close(stopped);
    try {
      if (library) await session.mount("knit", library);
      await session.run(".run_script(code, name, width, example)", {
        code,
        name,
        width: this.output.width,
        example: isExample(name),
      });
      this.#setState("ready", "R is ready");
    } catch (error) {
      session.close(error);
      const after =
        "R is restarting. Your files stay, but your variables are gone.";
      this.output.say("warning", `${error.message} ${after}`);
      await this.start();
    }
  }

  // A new copy of R knits, as in RStudio and when the report is marked. So a
  // report cannot depend on the variables in the console.
  async knit(name) {
    if (!this.#begin()) return;
    const library = await this.#knitting(() => this.knit(name));
    if (!library) return;
    setStatus("Starting a new R, to knit");
    const page = name.replace(/rmd$/i, "html");
    const earlier = this.workspace.read(page);
    const session = this.#newSession();
    this.#stop = () => session.close(stopped);
    let isKnitted = false;
    try {
      await session.start();
      await session.mount("knit", library);
      isKnitted = await session.run(".knit(name, page)", { name, page });
      if (isKnitted) {
        for (const text of finishPage(this.workspace, page))
          this.listener.warn(text);
        this.output.showPage(page, this.workspace.read(page));
      }
    } catch (error) {
      this.output.say(
        "warning",
        `${error.message} The report was not knitted.`,
      );
    }
    if (earlier && !isKnitted) {
      this.listener.warn(
        `${page} is from an earlier knit, and may be out of date.`,
      );
    }
    session.close(stopped);
    this.#setState("ready", "R is ready");
  }

  #begin() {
    if (currentState() !== "ready") return false;
    this.#setState("running", "Running");
    this.output.reveal();
    return true;
  }

  // The knitting packages. If they cannot be had, this ends the job.
  async #knitting(retry) {
    const controller = new AbortController();
    this.#stop = () => controller.abort(stopped);
    try {
      const library = await downloadKnitting(showDownload("knitr"), controller);
      this.#setState("running", "Running");
      return library;
    } catch (error) {
      this.#offerRetry("The knitting packages did not download.", error, retry);
      this.#setState("ready", "R is ready");
    }
  }

  #newSession() {
    return new Session(this.#runtime, this.workspace, this.listener);
  }

  #offerRetry(what, error, retry) {
    this.output.offer("error", `${what} ${error.message}`, "Try again", retry);
  }

  #offerRestart(text) {
    this.output.offer("warning", text.trim(), "Restart R", () =>
      this.restart(),
    );
  }

  #setState(state, text) {
    this.output.flush();
    setState(state, text);
  }
}
