// The whole homework in the page, from use_homework() to the files to hand in.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, afterEach, test } from "node:test";
import { launch, screenshots } from "./page.js";

const site = await launch();
const tab = await site.newTab();
const { page } = tab;
await tab.load();
after(() => site.close());
afterEach(() => tab.tidy());

const name = "012345678_stats102a_hw2";
const chunk = (code, options = "") => `\`\`\`{r${options}}\n${code}\n\`\`\`\n`;
const report = (...parts) =>
  ["---\ntitle: A report\n---\n", ...parts].join("\n");
const shown = page.frameLocator("#output iframe");

test("use_homework() opens both files, which outlast a reload", async () => {
  await tab.command('use_homework("012345678")');
  const open = ["examples/first-game.R", `${name}.R`, `${name}.Rmd`];
  assert.deepEqual(await tab.tabs(), open);
  await page.reload();
  await tab.ready();
  assert.deepEqual(await tab.tabs(), open);
  assert.match(await tab.text(), /^---\ntitle: "Chutes and Ladders"/);
});

test("the untouched starter runs with no error, and needs no pandoc for that", async () => {
  await tab.run();
  assert.match(await tab.output(".code"), /board <- make_random_board/);
  assert.equal(await tab.output(".error"), "");
  assert.doesNotMatch(await tab.output(".code"), /spinner_b, board/);
  assert.ok(!tab.requests.some((url) => url.includes("/pandoc-")));
  await page.click("#restart");
  await tab.ready();
});

test("the edited starter is the one that downloads", async () => {
  await page.click(`#tabs >> text="${name}.R"`);
  const edited = `${await tab.text()}\n# My work\n`;
  await tab.retype(edited);
  assert.equal(String(await tab.file(`${name}.R`)), edited);
});

test("a failed download of pandoc can be tried again", async () => {
  await page.click(`#tabs >> text=${name}.Rmd`);
  await page.route("**/pandoc-*", (route) => route.abort(), { times: 1 });
  await tab.knit();
  assert.match(await tab.problem(), /did not download.*internet connection/);
  await page.click("text=Try again");
  await tab.ready();
  assert.equal(await shown.locator("h1").textContent(), "Chutes and Ladders");
});

test("the starter knits to a page that holds its figures and flowcharts", async (t) => {
  const chart = fs.readFileSync("inst/homework/flowcharts/play-cl.png");
  await tab.upload({ "Screenshot at 10.15.png": chart });
  const extra =
    "![My chart](Screenshot at 10.15.png){width=50%}\n\nSo $\\hat{p} < 1$.";
  await tab.retype(`${await tab.text()}\n${extra}\n`);
  const start = performance.now();
  assert.equal(await tab.knit(), "");
  t.diagnostic(`${((performance.now() - start) / 1000).toFixed(1)} s`);
  await tab.screenshot("knitted");

  const html = String(await tab.file(`${name}.html`));
  fs.writeFileSync(`${screenshots}/knitted.html`, html);
  assert.ok(html.includes(chart.toString("base64")));
  assert.doesNotMatch(html, /<script|<link|src="(?!data:)/);
  assert.equal(await shown.locator("math").count(), 1);
  const board = shown.locator('img[alt^="The numbered board"]');
  assert.ok((await board.evaluate((image) => image.naturalWidth)) > 400);
  assert.equal((await tab.files()).length, 4);
});

test("a report's chunks run one at a time, or all together", async () => {
  await tab.upload({
    "chunks.Rmd": report(
      chunk("x <- 1; x"),
      "Not code.",
      chunk("x + 1", " off, eval = FALSE"),
      chunk('knitr::opts_chunk$get("echo")\nx + 2\nstop("here")'),
    ),
  });
  assert.equal(
    await tab.run(),
    "[1] 1\n[1] TRUE\n[1] 3\nError on line 17 of chunks.Rmd:\nhere\n",
  );
  await page.click("#clear");
  await page.locator(".chunk button:visible").nth(1).click();
  await tab.ready();
  await page.click("text=x <- 1; x");
  await page.keyboard.press("ControlOrMeta+Enter");
  await tab.ready();
  assert.equal(await tab.output(".stdout"), "[1] 2\n[1] 1\n");
});

test("Run works out each chunk's options as knitr does", async () => {
  await tab.upload({
    "options.Rmd": report(
      chunk("on <- FALSE"),
      chunk("not R at all", " a, eval = on"),
      chunk("#| eval: !expr on\n2"),
      chunk('stop("allowed")', ", error=TRUE"),
      chunk("4", " eval = !on"),
      chunk("5", " eval = nothing"),
    ),
  });
  const output = await tab.run();
  assert.equal(await tab.output(".stdout"), "[1] 4\n");
  assert.match(output, /allowed.*'nothing' not found.*options of .*nothing/s);

  const setting = (text) =>
    report(
      chunk(`knitr::opts_chunk$set(${text})`),
      chunk("stop(); 6"),
      chunk("7"),
    );
  await tab.retype(setting("eval = FALSE"));
  assert.equal(await tab.run(), "");
  await tab.retype(setting("error = TRUE"));
  assert.match(await tab.run(), /Error.*\[1\] 7/s);
});

test("a syntax error in a report gives its line", async () => {
  await tab.upload({
    "syntax.Rmd": report(chunk("1"), chunk("x <- )\n2\n3")),
  });
  assert.match(await tab.run(), /cannot read line 10:/);
  assert.match(await tab.knit(), /cannot read line 10:/);
  await tab.retype(report(chunk("x <- )", ", error = TRUE")));
  assert.equal(await tab.knit(), "");
});

test("a page that is older than the files that made it says so", async () => {
  const text = report(chunk('source("helper.R")'), "An answer.");
  await tab.upload({
    "n.txt": "1\n",
    "helper.R": 'readLines("n.txt")',
    "fresh.Rmd": text,
  });
  await tab.knit();
  const asks = async (download) => {
    tab.questions = [];
    await download();
    return /fresh.html is out of date/.test(tab.questions.join());
  };
  const ways = [
    () => tab.download("figure button"),
    () => tab.file("fresh.html"),
    () => tab.inFiles(() => tab.download("#zip")),
  ];
  for (const way of ways) assert.ok(!(await asks(way)));
  await tab.retype(`${text} A better one.`);
  for (const way of ways) assert.ok(await asks(way));
  await tab.retype(text);
  assert.ok(!(await asks(ways[1])));
  await tab.upload({ "n.txt": "2\n" });
  await page.reload();
  await tab.ready();
  assert.ok(await asks(ways[1]));
  assert.match(
    await tab.inFiles(() => page.textContent("#own-files")),
    /fresh.html\d+ kB, out of date/,
  );
});

test("a selection runs only its chunks, and an open chunk is not skipped", async () => {
  const whole = report(chunk("1"), "Not code.", chunk("2"));
  await tab.upload({ "open.Rmd": whole });
  await page.click("#clear");
  await tab.editor.click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+Enter");
  await tab.ready();
  assert.equal(await tab.output("pre:not(.code)"), "[1] 1\n[1] 2\n");
  assert.equal(await tab.knit(), "");

  await tab.retype(whole.slice(0, -4));
  assert.equal(await tab.run(), "[1] 1\n[1] 2\n");
  await tab.retype(whole.slice(0, -2));
  assert.match(await tab.run(), /three backticks/);
  assert.match(
    await tab.knit(),
    /three backticks.*open.html is from an earlier knit/s,
  );
});

test("a report knits in a new R, and one that fails says where", async () => {
  await tab.command("only_here <- 1");
  await tab.upload({
    "own.R": "f <- function() {\n  only_here\n}",
    "fails.Rmd": report(chunk('source("own.R")'), chunk("f()", " second")),
  });
  const output = await tab.knit();
  assert.match(output, /fails.Rmd:9-11 \[second\]/);
  assert.match(
    output,
    /Error on line 2 of own.R.*\nobject 'only_here' not found/,
  );
  assert.ok(!(await tab.files()).includes("fails.html"));
});

test("a report's parameters, missing images and scripts are dealt with", async () => {
  const header = "---\ntitle: T\nparams:\n  k: 41\n---\n";
  const script = '<script>document.body.textContent = "ran"</script>';
  await tab.upload({
    "odd.Rmd": `${header}\nIt is \`r params$k + 1\`.\n\n![](gone.png)\n\n${script}\n`,
  });
  assert.match(await tab.knit(), /lacks the image gone.png/);
  assert.match(await shown.locator("body").innerText(), /It is 42/);
});

test("a report sees what it would see when it is marked", async () => {
  await tab.upload({ "bare.Rmd": report(chunk('homework_seed("1", 1)')) });
  assert.match(await tab.knit(), /could not find function "homework_seed"/);
});

test("a page has formulas, images and contents, and no stray messages", async () => {
  const svg = "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>";
  const formulas = String.raw`\[ x^2 \] and \(y_1 * y_2\), P=$\hat{p}$, $$a
+ b$$ but $5 and $10.

\begin{align} a &= 1 \\ b &= 2 \end{align}`;
  const slow = "for (i in cli::cli_progress_along(1:30)) Sys.sleep(0.1)";
  await tab.upload({
    "a.svg": svg,
    "b (1).svg": svg,
    "c.pdf": "%PDF",
    "forms.Rmd": [
      "---\ntitle: T\noutput:\n  html_document:\n    toc: true\n---\n\n# One",
      "![A](a.svg) ![B](b (1).svg) ![C](c.pdf)",
      formulas,
      "`x$a + y$b`\n\na. first\nb. second",
      chunk(`library(ggplot2); ${slow}\nx <- list(a = 1); x$a+x$a`),
      chunk('knitr::kable(head(cars, 40), caption = "Cap")'),
      "# Last",
    ].join("\n\n"),
  });
  assert.match(await tab.knit(), /^The report cannot show one.*PDF.\n$/);
  assert.equal(await shown.locator('img[src^="data:image/"]').count(), 2);
  assert.equal(await shown.locator("math").count(), 5);
  assert.equal(await shown.locator('math[display="block"]').count(), 3);
  const text = await shown.locator("body").innerText();
  assert.match(
    text,
    /\$5 and \$10.*x\$a \+ y\$b.*first\n+second.*x\$a\+x\$a.*\nCap\n/s,
  );
  assert.doesNotMatch(text, /ETA|built under|\\/);
  await shown.locator("a", { hasText: "Last" }).click();
  await shown.locator("h1:target").waitFor();
});

test("the chunks of a report in a folder run there", async () => {
  await tab.command('use_homework("012345678", "hw2", n_games = 5)');
  await tab.press(`Delete ${name}.R`);
  await page.click("#clear");
  await page.locator(".chunk button:visible").first().click();
  await tab.ready();
  await tab.command("board$n_rows; getwd() == path.expand('~')");
  assert.equal(await tab.output("pre:not(.code)"), "[1] 10\n[1] TRUE\n");
});

test("Stop ends a knit, and keeps the console's variables", async () => {
  await tab.command("kept <- 5");
  await tab.upload({ "slow.Rmd": report(chunk("repeat {}")) });
  await page.click("#knit");
  await page.locator("#status", { hasText: "Knitting: part 2" }).waitFor();
  await page.click("#stop");
  await tab.ready();
  assert.match(await tab.output(), /was not knitted/);
  assert.equal(await tab.run("kept"), "[1] 5\n");
});

test("both labs knit", async () => {
  for (const lab of ["monty-hall", "big-deal"]) {
    await tab.command(`use_lab("${lab}")`);
    assert.equal(await tab.knit(), "", lab);
    assert.match(await shown.locator("body").innerText(), /TODO/);
  }
});

test("nothing was asked of another host", () => {
  const isOwn = (url) => url.startsWith(site.url) || /^(blob|data):/.test(url);
  assert.deepEqual(
    tab.requests.filter((url) => !isOwn(url)),
    [],
  );
});
