// One run of R, in a worker, from its start until it is closed.

import startUp from "built:start-up";
import { ChannelType, WebR } from "webr";

const home = "/home/web_user";
const streamed = {
  captureStreams: false,
  captureConditions: false,
  captureGraphics: false,
};

export class Session {
  #webR;
  #end;
  #ended = new Promise((_, reject) => {
    this.#end = reject;
  });

  // `listener` has write(kind, text), draw(layer) and progress(text).
  constructor(runtime, listener) {
    this.listener = listener;
    this.library = runtime.library;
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
    this.#listen();
  }

  async start() {
    await this.#call((webR) => webR.init());
    await this.#call((webR) => webR.FS.mkdir("/library"));
    await this.#call((webR) =>
      webR.FS.mount("WORKERFS", { packages: [this.library] }, "/library"),
    );
    // Not streamed, so that an error in R is thrown here.
    const code = "eval(parse(text = startUp), attach(NULL, name = 'browser'))";
    await this.#call((webR) => webR.evalRVoid(code, { env: { startUp } }));
  }

  run(code, width) {
    return this.#evaluate(".run_script(code, width)", { code, width });
  }

  // Pairs of a file's name, and a stamp that changes when the file does.
  async listFiles() {
    const fields = await this.#call((webR) =>
      webR.evalRRaw(`.list_files("${home}")`, "string[]"),
    );
    const half = fields.length / 2;
    return fields.slice(0, half).map((name, i) => [name, fields[half + i]]);
  }

  readFile(name) {
    return this.#call((webR) => webR.FS.readFile(`${home}/${name}`));
  }

  async writeFile(name, bytes) {
    const path = `${home}/${name}`;
    await this.#evaluate("dir.create(dirname(path), FALSE, TRUE)", { path });
    await this.#call((webR) => webR.FS.writeFile(path, bytes));
  }

  // Ends R at once. Calls that are still waiting fail with `reason`.
  close(reason) {
    this.listener = undefined;
    this.#end(reason);
    this.#webR.close();
  }

  #call(request) {
    return Promise.race([this.#ended, request(this.#webR)]);
  }

  // The values go in a new environment whose parent is the global one.
  #evaluate(code, env) {
    return this.#call((webR) => webR.evalRVoid(code, { ...streamed, env }));
  }

  async #listen() {
    for await (const { type, data } of this.#webR.stream()) {
      if (!this.listener) return;
      if (type === "crash") this.close(new Error(data));
      else if (type === "canvas") this.listener.draw(data);
      else if (type === "stdout" || type === "stderr") this.#route(type, data);
    }
  }

  // See .tell() in r/run.R. Text before its mark is an unfinished line.
  #route(stream, line) {
    const [, before, kind, text] = line.match(/^(.*?)\uE000(\w+):(.*)$/s) ?? [];
    if (!kind || before) this.listener.write(stream, before ?? line);
    if (kind === "progress") this.listener.progress(text);
    else if (kind && kind !== "flush") this.listener.write(kind, text);
  }
}
