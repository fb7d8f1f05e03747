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
    args: ["--disable-quic"],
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

  constructor(page, url) {
    this.page = page;
    this.url = url;
    page
      .context()
      .on("request", (request) => this.requests.push(request.url()));
    page.on("dialog", (dialog) => dialog.accept());
  }

  async load() {
    await this.page.goto(this.url);
    await this.ready();
  }

  async ready() {
    await this.page.waitForSelector(
      "body[data-state=ready], body[data-state=failed]",
    );
    if (await this.page.isDisabled("#run"))
      throw new Error(await this.output());
  }

  output(kind = "pre") {
    return this.page
      .locator(`#output ${kind}`)
      .allTextContents()
      .then((texts) => texts.join(""));
  }

  async type(code) {
    await this.page.selectOption("#scripts", "my-script.R");
    await this.page.click(".cm-content");
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.keyboard.insertText(code);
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
