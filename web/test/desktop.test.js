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

afterEach(() => tab.tidy());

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
  assert.ok(site.server.sent < 25e6, `${site.server.sent} bytes`);
  assert.ok(!tab.requests.some((url) => /\/(knit|pandoc)-/.test(url)));
  assert.ok((await tab.plotColours())[0] > 100);
  assert.equal(await page.evaluate(() => crossOriginIsolated), false);
  await tab.screenshot("desktop");
});

test("every example runs without an error or a warning", async (t) => {
  const names = fs
    .readdirSync("web/examples")
    .map((file) => file.replace(/^\d+-/, "examples/"));
  for (const name of names) {
    await page.selectOption("#examples", name);
    const start = performance.now();
    const output = await tab.run();
    t.diagnostic(
      `${name}: ${((performance.now() - start) / 1000).toFixed(1)} s`,
    );
    await tab.screenshot(name.replace(/examples.|.R$/g, ""));
    assert.equal(await tab.output(":is(.error, .warning, .stderr)"), "", name);
    assert.ok(output.length > 100, name);
    for (const colours of await tab.plotColours())
      assert.ok(colours > 20, name);
    if (name === "examples/checker.R") assert.match(output, /passed.*failed/s);
  }
});

test("output, messages, warnings and errors come in order, as text", async () => {
  const output = await tab.run(
    'cat("<b>caf\\u00e9</b>")\nmessage("<img src=x>")\nwarning("careful")\nf <- function() stop("no")\nf()\nprint("never")',
  );
  assert.equal(
    output,
    "<b>café</b><img src=x>\nWarning: careful\nError on line 4 of my-script.R, in f():\nno\nR came there from line 5 of my-script.R.\n",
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
  await tab.command("x <- x * 2");
  await tab.editor.focus();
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
  assert.equal(await saved("#save-file"), code);
  assert.match(await saved("#save-output"), /; twice\(21\)\n\[1\] 42/);
  assert.match(await saved("figure button"), /^.PNG/);
  assert.match((await tab.file("board.png")).toString("latin1"), /^.PNG/);
  assert.match(String(await tab.file("copy.csv")), /ladder,2,40/);
});

test("each line of code is shown once, whole", async () => {
  await tab.run('x <- "café 日本"; f <- function() {\n  2\n}; f()\nnchar(x)');
  const { bytes } = await tab.download("#save-output");
  assert.deepEqual(String(bytes).trim().split("\n").slice(-6), [
    '> x <- "café 日本"; f <- function() {',
    "+   2",
    "+ }; f()",
    "[1] 2",
    "> nchar(x)",
    "[1] 7",
  ]);
});

test("Tab indents, Escape lets it leave, and arrows go through the examples", async () => {
  await tab.type("x");
  await page.keyboard.press("Tab");
  assert.equal(await tab.editor.textContent(), "  x");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  assert.equal(await page.locator("#editor :focus").count(), 0);

  await page.focus("#examples");
  await page.locator("#examples").blur();
  await page.focus("#examples");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("ArrowDown");
  const current = await page.textContent("#tabs [aria-current=true]");
  assert.equal(current, "examples/first-game.R");
});

test("an error gives its own line", async () => {
  const heading = async () => (await tab.output(".error")).split("\n")[0];
  await tab.run('for (i in 1:3) {\n  x <- i\n  x + "a"\n}');
  assert.equal(await heading(), "Error on line 3 of my-script.R:");

  // By its third call, R has compiled the function.
  await tab.upload({
    "lib.R": "g <- function(x) {\n  x\n  if (x > 5) log('a')\n}",
  });
  await tab.run('source("lib.R")\nfor (i in 1:9) g(i)');
  assert.equal(await heading(), "Error on line 3 of lib.R, in log():");
  assert.match(await tab.output(".error"), /from line 2 of my-script.R/);

  await tab.type('1\n2\n3\nstop("here")');
  await page.click("#clear");
  await tab.editor.focus();
  await page.keyboard.press("Shift+Home");
  await page.keyboard.press("ControlOrMeta+Enter");
  await tab.ready();
  assert.equal(await heading(), "Error on line 4 of my-script.R:");

  await page.click("#clear");
  await tab.command("nothing_here");
  assert.equal(await heading(), "Error:");
});

test("abline() adds to the plot of an earlier run", async () => {
  await tab.run("plot(1:3)");
  const [before] = await tab.plotColours();
  await tab.run('abline(0, 1, col = "red")');
  const after = await tab.plotColours();
  assert.equal(after.length, 1);
  assert.ok(after[0] > before);
});

test("an error inside sink() shows, and so does later output", async () => {
  const code =
    'con <- file("log.txt", "w"); sink(con); sink(con, type = "message")';
  assert.match(
    await tab.run(`${code}; print(1); stop("sunk")`),
    /^Error.*sunk/s,
  );
  assert.equal(await tab.run("closeAllConnections(); 2"), "[1] 2\n");
  assert.equal(String(await tab.file("log.txt")), "[1] 1\n");
  assert.match(await tab.run('sink("log.txt"); 3'), /going to a file/);
  assert.equal(await tab.run("sink(); 4"), "[1] 4\n");
});

test("cat() with no newline shows at once", async () => {
  await tab.type(
    '{ for (i in 1:3000) cat(i, "\\n"); cat("so", "far"); repeat {} }',
  );
  await page.click("#run");
  await page.locator("#output .stdout", { hasText: "so far" }).waitFor();
});

test("an example that needs a hidden function offers a restart", async () => {
  await tab.run("play_cl <- function(n_players) NULL");
  await page.selectOption("#examples", "examples/first-game.R");
  assert.match(await tab.run(), /needs the package's play_cl\(\)/);
  await page.click("#output > button");
  await tab.ready();
  assert.match(await tab.run(), /Player 2 won after 70 turns/);
});

test("a right game that calls itself for each turn passes", async () => {
  const output = await tab.run(fs.readFileSync("web/test/recursive.R", "utf8"));
  assert.match(output, /passed/);
  assert.ok(Number(output.match(/Longest: (\d+)/)[1]) > 1000);
  assert.match(
    await tab.run("f <- function(n) lapply(n, f); f(1)"),
    /more deeply than a browser allows/,
  );
});

test("the console line has a history", async () => {
  for (const line of ["1", "2", "2"]) await tab.command(line);
  await page.fill("#command", "half");
  const seen = [];
  for (const key of ["Up", "Up", "Down", "Down", "Down"]) {
    await page.press("#command", `Arrow${key}`);
    seen.push(await page.inputValue("#command"));
  }
  assert.deepEqual(seen, ["2", "1", "2", "half", "half"]);
});

test("lines that are pasted into the console run in turn", async () => {
  await page.click("#clear");
  const pasted = "# a comment\nx <- 5\n-1";
  await page.focus("#command");
  await page.fill("#command", "");
  await page.keyboard.insertText(pasted);
  await tab.screenshot("console");
  await page.keyboard.press("Enter");
  await tab.ready();
  await tab.command("x");
  assert.equal(await tab.output(".stdout"), "[1] -1\n[1] 5\n");
  for (const key of ["ArrowUp", "ArrowUp"]) await page.keyboard.press(key);
  assert.equal(await page.inputValue("#command"), pasted);
  await page.fill("#command", "");
});

test("an error inside a checked function gives its line", async () => {
  const output = await tab.run(
    'f <- function() {\n  x <- 1\n  x + "a"\n}\ncheck_play_cl(f)',
  );
  assert.match(
    output.replace(/\s+/g, " "),
    /operator", on line 3 of my-script.R/,
  );
});

test("the browser's vectors play the same games as no vectors do", async () => {
  const output = await tab.run(`play <- function(simd, ...) {
  Sys.setenv(CHANCEGAMES_SIMD = simd)
  simulate_cl(..., seed = 1)
}
same <- function(...) identical(play("wasm", ...), play("none", ...))
c(same(1000, 2), same(20000, 1, keep_games = FALSE), same(10000, 5, 19),
  same(10000, 3, rules = cl_rules("bounce", again_on = 6, bump = TRUE)))
Sys.unsetenv("CHANCEGAMES_SIMD")`);
  assert.equal(output, "[1] TRUE TRUE TRUE TRUE\n");
});

test("the output follows a run only until it is scrolled up", async () => {
  const box = page.locator("#output");
  const gap = () =>
    box.evaluate((x) => x.scrollHeight - x.scrollTop - x.clientHeight);
  await tab.type("for (i in 1:1e6) { print(i); if (i > 200) Sys.sleep(0.1) }");
  await page.click("#run");
  await tab.waitForOutput("[1] 203");
  assert.ok((await gap()) < 5);
  await box.evaluate((x) => x.scrollTo(0, 100));
  await tab.waitForOutput("[1] 230");
  assert.equal(await box.evaluate((x) => x.scrollTop), 100);
});

test("Run and Stop keep the keyboard's focus", async () => {
  const focused = () => page.evaluate(() => document.activeElement.id);
  await tab.type("repeat {}");
  await page.press("#run", "Enter");
  await status("Running");
  assert.equal(await focused(), "run");
  await page.press("#stop", "Enter");
  await tab.ready();
  assert.equal(await focused(), "stop");
});

test("a long run shows progress, and Stop keeps the script and the files", async () => {
  await tab.upload({ "kept.txt": "still here\n" });
  await tab.type("gone <- 1; simulate_cl(1e12, keep_games = FALSE)");
  await page.click("#run");
  await status(/%/);
  await page.click("#stop");
  await tab.ready();
  assert.match(await tab.output(".warning"), /You stopped the run/);
  assert.match(await tab.text(), /^gone <- 1/);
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

test("nothing was asked of another host", () => {
  assert.ok(tab.requests.some((url) => url.endsWith("/R.js")));
  assert.deepEqual(
    tab.requests.filter(
      (url) => !url.startsWith(site.url) && !url.startsWith("blob:"),
    ),
    [],
  );
});
