// Drives the built page in Chromium, as a student would.

import { execSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import { serve } from "../serve.js";

const { chromium } = createRequire(import.meta.url)("playwright-core");

export const screenshots = "out/web-screenshots";

function findBrowser() {
  const mac = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
  if (process.env.CHROMOTE_CHROME) return process.env.CHROMOTE_CHROME;
  if (fs.existsSync(mac)) return mac;
  const search =
    "command -v chromium || command -v chromium-browser || command -v google-chrome";
  return execSync(search, { encoding: "utf8" }).trim();
}

// The site is served from a subfolder, as most hosts would serve it.
export async function launch() {
  const server = await serve("out");
  const browser = await chromium.launch({
    executablePath: findBrowser(),
    args: ["--disable-quic", "--disable-background-networking"],
  });
  const url = `http://127.0.0.1:${server.address().port}/web/`;
  return {
    server,
    url,
    async newTab(options = { viewport: { width: 1366, height: 768 } }) {
      const context = await browser.newContext(options);
      context.setDefaultTimeout(180_000);
      return new Tab(await context.newPage(), url);
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

class Tab {
  requests = [];
  // What the page asked, and the answers to give: text, or false for Cancel.
  questions = [];
  answers = [];

  constructor(page, url) {
    this.page = page;
    this.url = url;
    page
      .context()
      .on("request", (request) => this.requests.push(request.url()));
    page.on("dialog", (dialog) => {
      this.questions.push(dialog.message());
      const answer = this.answers.shift();
      return answer === false ? dialog.dismiss() : dialog.accept(answer);
    });
  }

  // Another tab of the same browser.
  async sibling() {
    return new Tab(await this.page.context().newPage(), this.url);
  }

  async load() {
    await this.page.goto(this.url);
    await this.ready();
  }

  async ready() {
    await this.page.waitForSelector(
      "body[data-state=ready], body[data-state=failed]",
    );
    if ((await this.state()) === "failed")
      throw new Error(await this.problem());
  }

  // The text above the button "Try again".
  problem() {
    return this.page
      .locator("#problem:visible p")
      .allTextContents()
      .then(String);
  }

  state() {
    return this.page.getAttribute("body", "data-state");
  }

  // A test that failed during a long run must not hold up the rest.
  async tidy() {
    if (await this.page.isVisible("#files"))
      await this.page.click("#hide-files");
    if ((await this.state()) === "running") await this.page.click("#stop");
    await this.ready();
  }

  waitForOutput(hasText) {
    return this.page.locator("#output", { hasText }).waitFor();
  }

  output(kind = "pre") {
    return this.page
      .locator(`#output ${kind}`)
      .allTextContents()
      .then((texts) => texts.join(""));
  }

  async type(code) {
    await this.page.selectOption("#examples", "my-script.R");
    await this.retype(code);
  }

  get editor() {
    return this.page.locator(".cm-content:visible");
  }

  async retype(text) {
    await this.editor.focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
  }

  // The text of the open file.
  async text() {
    await this.editor.waitFor();
    return (await this.download("#save-file")).bytes.toString();
  }

  tabs() {
    return this.page.locator("#tabs button:first-child").allTextContents();
  }

  async inFiles(action) {
    await this.page.click("#show-files");
    const result = await action();
    if (await this.page.isVisible("#files"))
      await this.page.click("#hide-files");
    return result;
  }

  files() {
    return this.inFiles(() =>
      this.page.locator("#files .name").allTextContents(),
    );
  }

  // Presses a button in the list of files, such as "Open a.R".
  press(label) {
    return this.inFiles(() => this.page.click(`[aria-label="${label}"]`));
  }

  async file(name) {
    const selector = `[aria-label="Download ${name}"]`;
    return (await this.inFiles(() => this.download(selector))).bytes;
  }

  async knit() {
    await this.page.click("#knit");
    await this.ready();
    return this.output();
  }

  async command(line) {
    await this.page.fill("#command", line);
    await this.page.press("#command", "Enter");
    await this.ready();
  }

  // Runs `code`, or the open script, and gives the output without the echoed code.
  async run(code) {
    if (code) await this.type(code);
    await this.page.click("#run");
    await this.ready();
    return this.output("pre:not(.code)");
  }

  async download(selector) {
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.page.click(selector),
    ]);
    return {
      name: download.suggestedFilename(),
      bytes: fs.readFileSync(await download.path()),
    };
  }

  // `files` maps names to contents.
  async upload(files) {
    await this.page.setInputFiles(
      "#upload",
      Object.entries(files).map(([name, content]) => ({
        name,
        mimeType: "",
        buffer: Buffer.from(content),
      })),
    );
    await this.page.waitForFunction(
      () => document.getElementById("upload").value === "",
    );
  }

  // The number of colours in each plot. A blank one has one.
  plotColours() {
    return this.page.$$eval("canvas", (canvases) =>
      canvases.map((canvas) => {
        const { data } = canvas
          .getContext("2d")
          .getImageData(0, 0, canvas.width, canvas.height);
        return new Set(new Uint32Array(data.buffer)).size;
      }),
    );
  }

  screenshot(name) {
    return this.page.screenshot({ path: `${screenshots}/${name}.png` });
  }
}
