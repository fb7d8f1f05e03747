// The page on a laptop. The tests share one tab, because R takes seconds to start.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { after, afterEach, test } from "node:test";
import { launch } from "./page.js";

const site = await launch();
const tab = await site.newTab();
const { page } = tab;
after(() => site.close());

// A test that failed during a long run must not hold up the rest.
afterEach(async () => {
  if (await page.isEnabled("#stop")) await page.click("#stop");
  await tab.ready();
});

const status = (pattern) =>
  page.locator("#status", { hasText: pattern }).waitFor();

test("a cold load draws a first plot within 25 MB", async (t) => {
  const start = performance.now();
  await tab.load();
  assert.equal(await tab.output(), "");
  assert.match(await tab.run(), /Player 2 won after 70 turns/);
  const seconds = (performance.now() - start) / 1000;
  t.diagnostic(
    `${seconds.toFixed(1)} s, ${(site.server.sent / 1e6).toFixed(1)} MB`,
  );
  assert.ok(site.server.sent < 25e6);
  assert.ok((await tab.plotColours())[0] > 100);
  assert.equal(await page.evaluate(() => crossOriginIsolated), false);
  await tab.screenshot("desktop");
});

test("every example runs without an error or a warning", async (t) => {
  const names = fs
    .readdirSync("web/examples")
    .map((file) => file.replace(/^\d+-/, ""));
  for (const name of names) {
    await page.selectOption("#scripts", name);
    const start = performance.now();
    const output = await tab.run();
    t.diagnostic(
      `${name}: ${((performance.now() - start) / 1000).toFixed(1)} s`,
    );
    await tab.screenshot(name.replace(".R", ""));
    assert.equal(await tab.output(":is(.error, .warning, .stderr)"), "", name);
    assert.ok(output.length > 100, name);
    for (const colours of await tab.plotColours())
      assert.ok(colours > 20, name);
    if (name === "checker.R") assert.match(output, /passed.*failed/s);
  }
});

test("output, messages, warnings and errors come in order, as text", async () => {
  const output = await tab.run(
    'cat("<b>caf\\u00e9</b>")\nmessage("<img src=x>")\nwarning("careful")\nf <- function() stop("no")\nf()\nprint("never")',
  );
  assert.equal(
    output,
    "<b>café</b>\n<img src=x>\nWarning: careful\nError on line 5, in f():\nno\n",
  );
  assert.equal(await page.locator("#output :is(b, img)").count(), 0);
  assert.match(await tab.run("print(1)\nx <- )"), /^Nothing was run.*line 2/);
  assert.match(await tab.run("f <- function() f(); f()"), /^Error on line 1/);
  assert.match(await tab.run("play_cl(-1)"), /in play_cl\(\):\n.*n_players/);
  assert.match(
    await tab.run('message("\\xff"); stop("\\xff")'),
    /Error on line 1/,
  );
  assert.equal(
    await tab.run("print <- cat <- c <- 1; 2; rm(list = ls())"),
    "[1] 2\n",
  );
});

test("the console line and Ctrl+Enter keep the variables", async () => {
  await tab.run("x <- 20\nx + 1");
  await page.fill("#command", "x <- x * 2");
  await page.press("#command", "Enter");
  await tab.ready();
  await page.focus(".cm-content");
  await page.keyboard.press("Shift+Home");
  await page.keyboard.press("ControlOrMeta+Enter");
  await tab.ready();
  assert.equal(await tab.output(".stdout"), "[1] 21\n[1] 41\n");
});

test("what cannot work in a browser says so", async () => {
  const calls = [
    "monty_app()",
    "chancegames::monty_app()",
    "animate_cl(play_cl())",
    'grade_homework(".")',
    'install.packages("dplyr")',
    "library(dplyr)",
    'rmarkdown::render("report.Rmd")',
    'read_board(system.file("extdata", "tower.xlsx", package = "chancegames"))',
    "readline()",
    "q()",
    "?mean",
  ];
  for (const call of calls) {
    await tab.run(call);
    assert.match(await tab.output(".error"), /browser/, call);
  }
  assert.match(await tab.run("?solve_cl"), /Usage:/);
});

test("scripts, plots, output and files download, and files upload", async () => {
  await tab.upload({
    "mine.csv": "type,from,to\nladder,2,40\n",
    "helpers.R": "twice <- function(x) 2 * x",
  });
  const code = `source("helpers.R"); twice(21)
board <- suppressMessages(read_board("mine.csv"))
write_board(board, "copy.csv")
picture <- show_board(board); picture
ggplot2::ggsave("board.png", picture, width = 4, height = 4)`;
  assert.match(await tab.run(code), /^\[1\] 42/);
  const saved = async (selector) =>
    (await tab.download(selector)).bytes.toString("latin1");
  assert.equal(await saved("#save-script"), code);
  assert.match(await saved("#save-output"), /> twice\(21\)\n\[1\] 42/);
  assert.match(await saved("figure button"), /^.PNG/);
  assert.match(await saved("text=Download board.png"), /^.PNG/);
  assert.match(await saved("text=Download copy.csv"), /ladder,2,40/);
});

test("the homework's starter files can be downloaded", async () => {
  await tab.run('use_homework("123456789")');
  assert.equal(await tab.output(".error"), "");
  const starter = await tab.download(
    'text="Download 123456789_stats102a_hw2.R"',
  );
  assert.match(starter.bytes.toString(), /play_cl <- function/);
});

test("a long run shows progress, and Stop keeps the script and the files", async () => {
  await tab.upload({ "kept.txt": "still here\n" });
  await tab.type("gone <- 1; simulate_cl(1e12, keep_games = FALSE)");
  await page.click("#run");
  await status(/%/);
  await page.click("#stop");
  await tab.ready();
  assert.match(await tab.output(".warning"), /You stopped the run/);
  assert.match(await page.textContent(".cm-content"), /^gone <- 1/);
  assert.equal(
    await tab.run('exists("gone"); readLines("kept.txt")'),
    '[1] FALSE\n[1] "still here"\n',
  );
});

test("a loop that prints for ever can be stopped", async () => {
  await tab.type('repeat print("again")');
  await page.click("#run");
  await page
    .locator("#output .warning", { hasText: "Only the last" })
    .waitFor();
  await page.click("#stop");
  await tab.ready();
  assert.ok((await tab.output()).split("\n").length < 5010);
});

test("R restarts if it crashes", async () => {
  assert.match(await tab.run('base::quit("no")'), /R stopped unexpectedly/);
  assert.equal(await tab.run("1 + 1"), "[1] 2\n");
});

test("seeds give the games of every release", async (t) => {
  const saved = fs.globSync("fixtures/saved-*/*.rds", {
    cwd: "tests/testthat",
  });
  const contents = ["helper-released.R", "test-released.R", ...saved];
  const tar = execFileSync("tar", ["--format=ustar", "-cf", "-", ...contents], {
    cwd: "tests/testthat",
    maxBuffer: 1e8,
  });
  await tab.upload({
    "released.tar": tar,
    "golden.R": fs.readFileSync("web/test/golden.R"),
  });
  const output = await tab.run();
  assert.doesNotMatch(output, /Differs|Error/);
  const [summary, objects, comparisons] = output.match(
    /(\d+) objects, (\d+) comparisons/,
  );
  t.diagnostic(summary);
  assert.equal(Number(objects), saved.length);
  assert.ok(saved.length > 0 && comparisons > 2 * saved.length);
});

test("edits outlast a reload and a change of example, until Reset", async () => {
  await tab.type("# my own work");
  await page.selectOption("#scripts", "first-game.R");
  await page.click(".cm-content");
  await page.keyboard.insertText("# an edit");
  await page.reload();
  assert.match(await page.textContent(".cm-content"), /# an edit/);
  await page.click("#reset");
  assert.doesNotMatch(await page.textContent(".cm-content"), /# an edit/);
  await page.selectOption("#scripts", "my-script.R");
  assert.equal(await page.textContent(".cm-content"), "# my own work");
});

test("nothing was asked of another host", () => {
  assert.ok(tab.requests.some((url) => url.endsWith("/R.js")));
  assert.deepEqual(
    tab.requests.filter(
      (url) => !url.startsWith(site.url) && !url.startsWith("blob:"),
    ),
    [],
  );
});
