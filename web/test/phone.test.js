// The page on a small touch screen, and when the network or the storage fails.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "./page.js";

const site = await launch();
after(() => site.close());

const phone = {
  viewport: { width: 375, height: 667 },
  deviceScaleFactor: 2,
  isMobile: true,
  hasTouch: true,
};

test("a phone shows the download's progress, then a plot that fits", async () => {
  const tab = await site.newTab(phone);
  const { page } = tab;
  const released = Promise.withResolvers();
  await page.route("**/library-*", (route) =>
    released.promise.then(() => route.continue()),
  );
  await page.goto(site.url);
  await page
    .locator("#status", { hasText: /Downloading R: [1-9]\d* of \d+ MB/ })
    .waitFor();
  await tab.screenshot("phone-loading");
  released.resolve();
  await tab.ready();
  await page.tap("#run");
  await tab.ready();
  await tab.screenshot("phone");
  assert.equal(
    await page.evaluate(() => document.documentElement.scrollWidth),
    375,
  );
  assert.ok((await page.locator("header").boundingBox()).height < 100);
  for (const selector of ["canvas", "#run", "#stop"]) {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    assert.ok(
      x >= 0 && y >= 0 && x + width <= 375 && y + height <= 667,
      selector,
    );
  }

  await page.selectOption("#examples", "examples/checker.R");
  assert.match(await tab.run(), /failed/);
  const cutOff = await page.$$eval(
    "#output, #output pre",
    (blocks) =>
      blocks.filter((block) => block.scrollWidth > block.clientWidth).length,
  );
  assert.equal(cutOff, 0);
  await page
    .locator(".stdout", { hasText: "failed" })
    .first()
    .scrollIntoViewIfNeeded();
  await tab.screenshot("phone-check");

  const summary = await tab.run("summary(simulate_cl(1000, 2, seed = 1))");
  const rows = summary
    .split("\n")
    .filter((line) => /\.\d+ to \d|interval$/.test(line));
  const width = Number((await tab.run("cat(getOption('width'))")).trim());
  assert.ok(rows.length > 5);
  assert.deepEqual(
    [...new Set(rows.map((row) => row.length))],
    [rows[0].length],
  );
  assert.ok(rows[0].length <= width, `${rows[0].length} in ${width}`);
  await tab.run("summary(simulate_cl(1000, 2, seed = 1))");
  await tab.screenshot("phone-summary");

  await tab.command('use_homework("012345678")');
  await page.evaluate(() => scrollTo(0, 0));
  await tab.screenshot("phone-report");
  await tab.inFiles(() => tab.screenshot("phone-files"));
  assert.equal(
    await page.evaluate(() => document.documentElement.scrollWidth),
    375,
  );
  await page.close();
});

test("a failed download says so, and can be tried again", async () => {
  const tab = await site.newTab(phone);
  const context = tab.page.context();
  await tab.page.goto(`${site.url}licences.txt`);
  for (const file of ["library-*", "webr-worker.js", "R.js", "libRlapack.so"]) {
    await context.route(`**/${file}`, (route) =>
      route.fulfill({ status: 404 }),
    );
    if (file === "library-*") await tab.page.goto(site.url);
    else await tab.page.click("text=Try again");
    await assert.rejects(
      tab.ready(),
      /R could not start.*(404|internet connection)/,
      file,
    );
    await context.unrouteAll();
  }
  assert.equal((await tab.download("#save-file")).name, "first-game.R");
  await tab.page.click("text=Try again");
  await tab.ready();
  assert.equal(await tab.run("1 + 1"), "[1] 2\n");
  await tab.page.close();
});

test("Knit and Restart R say when the network has gone, and can be tried again", async () => {
  const tab = await site.newTab(phone);
  const { page } = tab;
  await tab.load();
  await tab.upload({ "a.Rmd": "Words." });
  await tab.knit();
  for (const button of ["#knit", "#restart"]) {
    await page.context().setOffline(true);
    await page.click(button);
    await page.locator("#problem").waitFor();
    await page.click("#clear");
    assert.match(await tab.problem(), /Check your internet connection/, button);
    const { y, height } = await page.locator("#retry").boundingBox();
    assert.ok(y >= 0 && y + height <= 667, button);
    const header = await page.locator("header").boundingBox();
    assert.ok(header.y >= 0 && y >= header.y + header.height, button);
    await tab.screenshot("phone-offline");
    await page.context().setOffline(false);
    await page.click("#retry");
    await tab.ready();
    assert.equal(await tab.problem(), "");
    if (button === "#knit") assert.ok(await page.isVisible("#output iframe"));
  }
  await page.close();
});

test("a download that stalls says so, and only the rest is fetched again", async () => {
  const tab = await site.newTab(phone);
  const { page } = tab;
  await page.route("**/library-*", () => {}, { times: 1 });
  await assert.rejects(tab.load(), /Nothing has arrived for 20 seconds/);

  // webR fetches this file by itself.
  await page.clock.install();
  const asked = Promise.withResolvers();
  await page.context().route("**/R.js", asked.resolve, { times: 1 });
  await page.click("text=Try again");
  await asked.promise;
  await page.clock.fastForward(120_000);
  await assert.rejects(tab.ready(), /had not started after 120 seconds/);

  await page.click("text=Try again");
  await tab.ready();
  assert.equal(
    tab.requests.filter((url) => /\/R-\w+\.bin$/.test(url)).length,
    1,
  );
  await page.close();
});
