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
  await page.close();
});

test("a failed download says so, and the script can still be saved", async () => {
  for (const file of ["library-*", "webr-worker.js", "R.js", "libRlapack.so"]) {
    const tab = await site.newTab(phone);
    await tab.page
      .context()
      .route(`**/${file}`, (route) => route.fulfill({ status: 404 }));
    await assert.rejects(tab.load(), /R could not start/, file);
    assert.equal((await tab.download("#save-script")).name, "first-game.R");
    await tab.page.close();
  }
});

test("a browser that cannot keep the script says so", async () => {
  const tab = await site.newTab(phone);
  await tab.page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new Error("The storage is full.");
    };
  });
  await tab.page.goto(site.url);
  await tab.type("# not stored");
  assert.ok(await tab.page.isVisible("#unsaved"));
  await tab.page.selectOption("#scripts", "first-game.R");
  await tab.page.selectOption("#scripts", "my-script.R");
  assert.equal(await tab.page.textContent(".cm-content"), "# not stored");
});
