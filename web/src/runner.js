// Starts R, gives it one job at a time, and starts it again when it ends.

import { downloadFile } from "./file-actions.js";
import { knitPage } from "./knit.js";
import { freeName, isCode, isReport, pageOf } from "./names.js";
import { downloadKnitr, downloadKnitting, downloadRuntime } from "./runtime.js";
import { Session } from "./session.js";
import {
  currentState,
  offerRetry,
  setState,
  setStatus,
  showDownload,
} from "./status.js";
import { isExample } from "./workspace.js";

const stopped = new Error("You stopped the run.");

export class Runner {
  #runtime;
  #session;
  #stop;
  // The files that wait for R to save them as UTF-8.
  #toDecode = new Set();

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
      created: (name) => isCode(name) && openFile(name),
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
      this.#setState("failed", "R could not start");
      offerRetry(`R could not start. ${error.message}`, () => this.start());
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

  // `whole` is as in Editor. `name` is its file, or "" for the console.
  async run(whole, name) {
    if (!this.#begin()) return;
    const { code, headers = null } = whole;
    const needsKnitr = isReport(name) || /\bknitr\b/.test(code);
    const retry = () => this.run(whole, name);
    const tools = needsKnitr && (await this.#download(downloadKnitr, retry));
    if (needsKnitr && !tools) return;
    await this.#work(async (session) => {
      if (tools) await session.mount("knit", tools.library);
      await session.run(".run(code, headers, name, width, example)", {
        code,
        headers,
        name,
        width: this.output.width,
        example: isExample(name),
      });
    });
  }

  // R does this as soon as it is free.
  saveAsUtf8(name) {
    this.#toDecode.add(name);
    this.#decodeNext();
  }

  #decodeNext() {
    const [name] = this.#toDecode;
    if (!name || !this.#begin()) return;
    this.#toDecode.delete(name);
    const isTaken = (other) => this.workspace.read(other);
    const wanted = `${name}.original`;
    const copy = isTaken(wanted) ? freeName(wanted, isTaken) : wanted;
    this.#work((session) =>
      session.run(".save_as_utf8(name, copy)", { name, copy }),
    );
  }

  // Does a job in the console's R, and starts that again if it ends.
  async #work(job) {
    const session = this.#session;
    this.#stop = () => session.close(stopped);
    try {
      await job(session);
      this.#setState("ready", "R is ready");
    } catch (error) {
      session.close(error);
      const after =
        "R is restarting. Your files stay, but your variables are gone.";
      this.output.say("warning", `${error.message} ${after}`);
      await this.start();
    }
  }

  async knit(name) {
    if (!this.#begin()) return;
    const retry = () => this.knit(name);
    const tools = await this.#download(downloadKnitting, retry);
    if (!tools) return;
    setStatus("Starting a new R, to knit");
    const session = this.#newSession();
    const controller = new AbortController();
    this.#stop = () => {
      session.close(stopped);
      controller.abort(stopped);
    };
    const failure = await session.start().catch((error) => error);
    if (!failure) await this.#knitIn(session, name, tools, controller.signal);
    session.close(stopped);
    this.#setState("ready", "R is ready");
    if (failure)
      offerRetry(`The report was not knitted. ${failure.message}`, retry);
  }

  async #knitIn(session, name, tools, signal) {
    const { workspace, output, listener } = this;
    const page = pageOf(name);
    const warnings = await knitPage(
      name,
      session,
      tools,
      workspace,
      signal,
    ).catch(({ message }) =>
      listener.warn(`${message} The report was not knitted.`),
    );
    if (warnings) {
      warnings.forEach(listener.warn);
      const bytes = workspace.read(page);
      output.showPage(page, bytes, () => downloadFile(workspace, page, bytes));
    } else if (workspace.read(page)) {
      listener.warn(`${page} is from an earlier knit, and may be out of date.`);
    }
  }

  #begin() {
    if (currentState() !== "ready") return false;
    this.#setState("running", "Running");
    this.output.reveal();
    return true;
  }

  // What `download` gives. If that cannot be had, this ends the job.
  async #download(download, retry) {
    const controller = new AbortController();
    this.#stop = () => controller.abort(stopped);
    try {
      const tools = await download(
        showDownload("the tools for reports"),
        controller,
      );
      this.#setState("running", "Running");
      return tools;
    } catch (error) {
      this.#setState("ready", "R is ready");
      offerRetry(
        `The tools for reports did not download. ${error.message}`,
        retry,
      );
    }
  }

  #newSession() {
    return new Session(this.#runtime, this.workspace, this.listener);
  }

  #offerRestart(text) {
    this.output.offer("warning", text.trim(), "Restart R", () =>
      this.restart(),
    );
  }

  #setState(state, text) {
    this.output.flush();
    setState(state, text);
    if (state === "ready") this.#decodeNext();
  }
}
