// The workspace: one set of files, kept in the browser.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { createRequire } from "node:module";
import { after, afterEach, test } from "node:test";
import { launch } from "./page.js";

const { unzipSync } = createRequire(import.meta.url)("fflate");
const site = await launch();
const tab = await site.newTab();
const { page } = tab;
await tab.load();
after(() => site.close());
afterEach(() => tab.tidy());

const text = async (name) => String(await tab.file(name));

test("new, rename and delete are what R sees", async () => {
  tab.answers = ["../up.R", "code/new.R"];
  await tab.inFiles(() => page.click("#new"));
  assert.match(tab.questions[1], /more than dots/);
  await page.keyboard.insertText("a <- 7");
  assert.equal(await tab.run('source("code/new.R"); a'), "[1] 7\n");

  tab.answers = ["code"];
  await tab.press("Rename code/new.R");
  assert.match(tab.questions.at(-1), /already a file called code\/new.R/);
  tab.answers = ["old.R"];
  await tab.press("Rename code/new.R");
  const look = 'file.exists(c("code/new.R", "old.R"))';
  assert.equal(await tab.run(look), "[1] FALSE  TRUE\n");
  assert.deepEqual(await tab.tabs(), [
    "examples/first-game.R",
    "my-script.R",
    "old.R",
  ]);

  tab.answers = [false];
  await tab.press("Delete old.R");
  assert.equal(await text("old.R"), "a <- 7");
  await tab.press("Delete old.R");
  assert.equal(await tab.run(look), "[1] FALSE FALSE\n");
});

test("what R writes, appends, copies, renames and removes is in the list", async () => {
  await tab.run(`dir.create("d"); writeLines(c("one", "long"), "d/a.txt")
writeLines("1", "d/a.txt"); cat("2", file = "d/a.txt", append = TRUE)
file.copy("d/a.txt", "b.txt"); file.rename("d", "e"); file.create("c", "empty")
unlink("c"); set.seed(1); saveRDS(runif(1e5), "x.rds"); png("p.png"); plot(1); dev.off()`);
  assert.deepEqual(await tab.files(), [
    "b.txt",
    "e/a.txt",
    "empty",
    "my-script.R",
    "p.png",
    "x.rds",
  ]);
  assert.equal(await text("e/a.txt"), "1\n2");
  assert.equal(await text("b.txt"), "1\n2");
  await page.reload();
  await tab.ready();
  assert.equal(
    await tab.run('set.seed(1); identical(readRDS("x.rds"), runif(1e5))'),
    "[1] TRUE\n",
  );
  await tab.press("Open p.png");
  await page.waitForFunction(
    () => document.querySelector(".preview img").naturalWidth === 480,
  );
  await tab.press("Open x.rds");
  assert.match(await page.textContent(".preview:visible"), /only UTF-8 text/);
  await tab.inFiles(() => tab.screenshot("files"));
});

test("a file written before an endless loop outlasts Stop", async () => {
  await tab.type(`{
  write.csv(data.frame(n = 1:20000), "rows.csv")
  con <- file("open.txt", "w"); writeLines("flushed", con); flush(con)
  message("looping"); repeat {}
}`);
  await page.click("#run");
  await page.locator("#output .message", { hasText: "looping" }).waitFor();
  await page.click("#stop");
  await tab.ready();
  assert.equal(
    await tab.run('nrow(read.csv("rows.csv")); readLines("open.txt")'),
    '[1] 20000\n[1] "flushed"\n',
  );
});

test("Stop names a file that R was rewriting, and keeps the whole version", async () => {
  const whole = "old\n".repeat(2001);
  for (const start of [
    'cat("new\\n", file = "log.csv")',
    'con <- file("log.csv", "w"); writeLines("new", con); flush(con)',
    'unlink("log.csv")',
  ]) {
    await tab.upload({ "log.csv": whole });
    await tab.type(`${start}; message("looping"); repeat {}`);
    await page.click("#run");
    await page.locator("#output .message", { hasText: "looping" }).waitFor();
    await page.click("#stop");
    await tab.ready();
    assert.match(
      await tab.output(".warning"),
      /writing log.csv.*log \(2\).csv/,
    );
    assert.equal(await text("log (2).csv"), whole);
    await tab.press("Delete log (2).csv");
  }
});

test("a script in Windows-1252 or UTF-16 opens and runs", async () => {
  const code = 'nchar("café à côté") # très bien\n';
  const saved = {
    "latin.R": Buffer.from(code, "latin1"),
    "wide.R": Buffer.from(`\ufeff${code.replace("\n", "\r\n")}`, "utf16le"),
  };
  for (const [name, bytes] of Object.entries(saved)) {
    await tab.upload({ [name]: bytes });
    assert.equal(await tab.text(), code);
    await tab.ready();
    assert.equal(await tab.run(), "[1] 11\n");
    assert.deepEqual(await tab.file(`${name}.original`), bytes);
  }
  await tab.upload({ "binary.R": [0, 1, 2, 255] });
  await tab.waitForOutput("binary.R does not hold text");
  assert.deepEqual([...(await tab.file("binary.R"))], [0, 1, 2, 255]);
});

test("a file with an example's name is the student's own", async () => {
  tab.questions = [];
  tab.answers = ["homework.R"];
  await tab.inFiles(() => page.click("#new"));
  await tab.upload({ "checker.R": "# mine" });
  assert.equal(tab.questions.length, 1);
  assert.equal(await text("homework.R"), "");
  await page.selectOption("#examples", "examples/checker.R");
  assert.match(await tab.text(), /^# Example/);
  await tab.press("Delete checker.R");
  assert.equal(await tab.run('file.exists("checker.R")'), "[1] FALSE\n");
});

test("a file that both R and the student change keeps both versions", async () => {
  await tab.upload({ "both.R": "# first" });
  await tab.type(
    '{ message("waiting"); Sys.sleep(5); writeLines("# R", "both.R") }',
  );
  await page.click("#run");
  await page.locator("#output .message").waitFor();
  await page.click("#tabs >> text=both.R");
  await tab.retype("# student");
  await tab.ready();
  assert.match(await tab.output(".warning"), /Your version is both \(2\).R/);
  assert.equal(await tab.editor.textContent(), "# R");
  assert.equal(await text("both (2).R"), "# student");
});

test("a quick change of tab leaves only that tab's file in the editor", async () => {
  await tab.upload({ "one.R": "# one", "two.R": "# two" });
  for (const name of ["one", "two", "one"]) {
    await tab.editor.click();
    await page.click(`#tabs >> text=${name}.R`);
    // CodeMirror redraws itself a moment after it loses the focus.
    await page.waitForTimeout(200);
    assert.deepEqual(await tab.editor.allTextContents(), [`# ${name}`]);
  }
});

test("a script that R writes does not interrupt typing", async () => {
  await tab.type('Sys.sleep(1); writeLines("y <- 1", "made.R") # ');
  await page.keyboard.press("ControlOrMeta+Enter");
  await page.locator("#tabs >> text=made.R").waitFor();
  await page.keyboard.type("still here");
  assert.match(await text("my-script.R"), /# still here$/);
});

test("a file outside the working folder gets one warning", async () => {
  assert.match(
    await tab.run('write.csv(1, "../x.csv"); write.csv(1, "/y.csv")'),
    /^\/home\/x.csv is not kept[^\n]*\n$/,
  );
  assert.equal(await tab.run("write.csv(1, tempfile())"), "");
});

test("an upload asks before it replaces a file", async () => {
  await tab.upload({ "data.csv": "old" });
  tab.answers = [false];
  await tab.upload({ "data.csv": "new" });
  assert.match(tab.questions.at(-1), /Replace the file data.csv/);
  assert.equal(await text("data.csv"), "old");
  await tab.upload({ "data.csv": "new" });
  assert.equal(await text("data.csv"), "new");
});

test("the zip has the ticked files, and a name stays text", async () => {
  await tab.upload({ "café & 'co'.txt": "é" });
  const names = await tab.files();
  const { bytes } = await tab.inFiles(async () => {
    await page.uncheck('[aria-label="Put x.rds in the zip"]');
    return tab.download("#zip");
  });
  const files = unzipSync(bytes);
  assert.deepEqual(
    Object.keys(files),
    names.filter((name) => name !== "x.rds"),
  );
  assert.equal(String(Buffer.from(files["café & 'co'.txt"])), "é");

  await tab.upload({ "my-files.zip": bytes });
  await tab.press("Open my-files.zip");
  const advice = await page.textContent(".preview:visible");
  await tab.command(advice.match(/unzip\(.*\)/)[0]);
  assert.equal(await text("unpacked/café & 'co'.txt"), "é");
  await tab.command('unlink("unpacked", recursive = TRUE)');
});

test("R is stopped if it writes past the limit", async () => {
  const output = await tab.run(
    'con <- file("big", "wb"); repeat writeBin(raw(3e7), con)',
  );
  assert.match(output, /could not finish writing big.*100 MB/);
  await tab.run('unlink("big")');
  assert.ok(!(await tab.files()).includes("big"));
});

test("edits outlast a reload and a change of example, until Reset", async () => {
  await tab.type("# my own work");
  await page.selectOption("#examples", "examples/first-game.R");
  await tab.editor.click();
  await page.keyboard.insertText("# an edit");
  await page.reload();
  assert.match(await tab.text(), /# an edit/);
  await tab.press("Reset examples/first-game.R");
  assert.doesNotMatch(await tab.editor.textContent(), /# an edit/);
  assert.equal(await text("my-script.R"), "# my own work");
});

test("a second tab warns, and only one tab has the files", async () => {
  await tab.type("# first tab");
  const second = await tab.sibling();
  await second.page.goto(site.url);
  await second.page.locator("#elsewhere").waitFor();
  await second.screenshot("second-tab");
  await second.page.keyboard.press("Escape");
  assert.equal(await second.editor.count(), 0);
  await second.page.click("#take-over");
  assert.equal(await second.text(), "# first tab");
  await second.retype("# second tab");

  await page.locator("#elsewhere").waitFor();
  await Promise.all([page.waitForEvent("load"), page.click("#take-over")]);
  await second.page.locator("#elsewhere").waitFor();
  assert.equal(await tab.text(), "# second tab");
  await second.page.close();
});

// What release 0.2.0 left in localStorage, when it was served from /web/.
const released = JSON.parse(fs.readFileSync("web/test/storage-1.json", "utf8"));
const keyOf = (name) => `chancegames:/web/:script:${name}`;

async function tabWithOldScripts() {
  const old = await site.newTab();
  await old.page.goto(`${site.url}licences.txt`);
  await old.page.evaluate(
    (items) => Object.assign(localStorage, items),
    released,
  );
  return old;
}

test("the scripts of storage format 1 open, whole", async () => {
  const old = await tabWithOldScripts();
  const names = ["first-game.R", "my-script.R", "mé, 2.R"];
  for (const visit of ["first", "second"]) {
    await old.page.goto(site.url);
    assert.equal(await old.text(), released[keyOf("mé, 2.R")], visit);
    assert.deepEqual(await old.files(), names);
    for (const name of names) {
      assert.equal(String(await old.file(name)), released[keyOf(name)]);
    }
  }
  // A tab that still has the old page saves again.
  await old.page.evaluate(
    (key) => localStorage.setItem(key, "# later"),
    keyOf("my-script.R"),
  );
  await old.page.reload();
  await old.editor.waitFor();
  assert.equal(String(await old.file("my-script (2).R")), "# later");
  assert.equal(
    String(await old.file("my-script.R")),
    released[keyOf("my-script.R")],
  );
  await old.page.close();
});

test("the files of storage format 2 open, whole", async () => {
  const old = await site.newTab();
  const files = { "a.R": [120, 10], "data/b.bin": [0, 255, 128] };
  await old.page.goto(`${site.url}licences.txt`);
  // As release 0.3.0 stores them.
  await old.page.evaluate(
    (stored) =>
      new Promise((resolve) => {
        const request = indexedDB.open("chancegames:/web/:workspace", 1);
        request.onsuccess = () => resolve();
        request.onupgradeneeded = () => {
          const store = request.result.createObjectStore("files");
          for (const [name, bytes] of Object.entries(stored)) {
            store.put(new Uint8Array(bytes), name);
          }
        };
      }),
    files,
  );
  await old.page.goto(site.url);
  await old.editor.waitFor();
  for (const [name, bytes] of Object.entries(files)) {
    assert.deepEqual([...(await old.file(name))], bytes);
  }
  await old.page.close();
});

test("storage that is blocked says so, and loses no old script", async () => {
  const blocked = await tabWithOldScripts();
  await blocked.page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("No", "SecurityError");
    };
  });
  await blocked.page.goto(site.url);
  await blocked.type("# not stored");
  assert.match(
    await blocked.page.textContent("#unsaved"),
    /does not let the page keep/,
  );
  assert.equal(String(await blocked.file("my-script.R")), "# not stored");
  const key = keyOf("my-script.R");
  assert.equal(
    await blocked.page.evaluate((x) => localStorage.getItem(x), key),
    released[key],
  );
  await blocked.page.close();
});

test("storage that is full says so, until there is room", async () => {
  const full = await site.newTab();
  const browser = await full.page.context().newCDPSession(full.page);
  const { origin } = new URL(site.url);
  await browser.send("Storage.overrideQuotaForOrigin", {
    origin,
    quotaSize: 1e6,
  });
  await full.page.goto(site.url);
  await full.editor.waitFor();
  await full.upload({ "large.bin": randomBytes(3e6) });
  await full.page.locator("#unsaved", { hasText: "storage is full" }).waitFor();
  await full.press("Delete large.bin");
  await full.page.locator("#unsaved:empty").waitFor({ state: "attached" });
  await full.page.close();
});
