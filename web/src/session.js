// One copy of R, in a worker, from its start until it is closed.

import startUp from "built:start-up";
import { ChannelType, WebR } from "webr";
import { Folder } from "./folder.js";
import { offline } from "./runtime.js";

const home = "/home/web_user";
const startSeconds = 120;
const streamed = {
  captureStreams: false,
  captureConditions: false,
  captureGraphics: false,
};

function crash(cause, hasStarted) {
  const tooDeep =
    "Functions called each other more deeply than a browser allows. The same code may work in R on a computer. Here, use a loop.";
  if (/call stack|too much recursion/i.test(cause)) return new Error(tooDeep);
  // webR fetches some of its files by itself, most of them as it starts.
  if (!hasStarted || /network|n't load/i.test(cause)) {
    console.error(cause);
    return new Error(`A part of R did not download. ${offline}`);
  }
  return new Error(`R stopped unexpectedly (${cause}).`);
}

export class Session {
  #webR;
  #folder;
  #hasStarted = false;
  #running = false;
  #hasStrayed = false;
  #mounted = new Set();
  #decoder = new TextDecoder();
  #end;
  #ended = new Promise((_, reject) => {
    this.#end = reject;
  });

  // `listener` has write(kind, text), draw(layer), created(name) and warn(text).
  constructor(runtime, workspace, listener) {
    this.listener = listener;
    this.runtime = runtime;
    this.#folder = new Folder(workspace, listener);
    this.#webR = new WebR({
      baseUrl: runtime.baseUrl,
      // For worker.js.
      wasmUrl: runtime.wasmUrl,
      RArgs: ["--quiet"],
      // Packages are never fetched from another host.
      repoUrl: runtime.baseUrl,
      // The other channel can interrupt R, but needs special headers.
      channelType: ChannelType.PostMessage,
      interactive: false,
    });
    this.#ended.catch(() => {});
    this.#listen().catch((error) => this.close(error));
  }

  // webR fetches a few files by itself, and would wait for them for ever.
  async start() {
    const late = new Error(
      `R had not started after ${startSeconds} seconds. ${offline}`,
    );
    const timer = setTimeout(() => this.close(late), startSeconds * 1000);
    try {
      await this.#call((webR) => webR.init());
      await this.mount("library", this.runtime.library);
      // Not streamed, so that an error in R is thrown here.
      const code =
        "eval(parse(text = startUp, keep.source = FALSE), attach(NULL, name = 'browser'))";
      await this.#call((webR) => webR.evalRVoid(code, { env: { startUp } }));
      this.#hasStarted = true;
    } finally {
      clearTimeout(timer);
    }
  }

  // Adds a library of packages, which R looks for in the folder `name`.
  async mount(name, library) {
    if (this.#mounted.has(name)) return;
    await this.#call((webR) => webR.FS.mkdir(`/${name}`));
    await this.#call((webR) =>
      webR.FS.mount("WORKERFS", { packages: [library] }, `/${name}`),
    );
    await this.#evaluate(".libPaths(c(.libPaths(), path))", {
      path: `/${name}`,
    });
    this.#mounted.add(name);
  }

  // Evaluates R code among the workspace's files. It must give TRUE or FALSE.
  async run(code, env) {
    await this.#folder.send(this);
    this.#running = true;
    this.#hasStrayed = false;
    try {
      const options = { ...streamed, env };
      return await this.#call((webR) => webR.evalRBoolean(code, options));
    } catch (error) {
      this.#folder.rescue();
      throw error;
    } finally {
      this.#running = false;
      this.#folder.save();
    }
  }

  async readText(path) {
    const bytes = await this.#call((webR) => webR.FS.readFile(path));
    return new TextDecoder().decode(bytes);
  }

  // An empty folder of that name makes way.
  async writeFile(name, bytes) {
    await this.deleteFile(name);
    const path = `${home}/${name}`;
    await this.#evaluate("dir.create(dirname(path), FALSE, TRUE)", { path });
    await this.#call((webR) => webR.FS.writeFile(path, bytes));
  }

  deleteFile(name) {
    const path = `${home}/${name}`;
    return this.#evaluate("unlink(path, TRUE, expand = FALSE)", { path });
  }

  // Ends R at once. Calls that are still waiting fail with `reason`.
  close(reason) {
    this.listener = undefined;
    this.#end(reason);
    this.#webR.close();
  }

  #call(request) {
    const answer = request(this.#webR).catch(({ message }) => {
      throw crash(message, this.#hasStarted);
    });
    return Promise.race([this.#ended, answer]);
  }

  // The student's own functions cannot hide those that `code` calls.
  #evaluate(code, env) {
    const inBase = `base::eval(base::quote(${code}), base::list(path = path), base::baseenv())`;
    return this.#call((webR) => webR.evalRVoid(inBase, { ...streamed, env }));
  }

  async #listen() {
    for await (const { type, data } of this.#webR.stream()) {
      if (!this.listener) return;
      if (type === "crash") this.close(crash(data, this.#hasStarted));
      else if (type === "canvas") this.listener.draw(data);
      else if (type === "change") this.#route(data);
    }
  }

  #route(change) {
    const { path, bytes } = change;
    if (path.startsWith(`${home}/`)) {
      this.#folder.receive(path.slice(home.length + 1), change, this.#running);
    } else if (/^(\/page\/|std(out|err)$)/.test(path)) {
      // The path ends with a kind of text. See .tell() in r/run.R.
      const text = bytes && this.#decoder.decode(bytes, { stream: true });
      if (bytes) this.listener.write(path.split("/").pop(), text);
    } else if (bytes && !this.#hasStrayed) {
      this.#hasStrayed = true;
      this.listener.warn(
        `${path} is not kept, because it is outside your folder. Use a name such as "a.csv" or "hw2/a.csv".`,
      );
    }
  }
}
