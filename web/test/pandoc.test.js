// Reports as students write them, against the pages that a computer knits.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { launch, screenshots } from "./page.js";

const reference = "out/web-reference";
const site = await launch();
const tab = await site.newTab();
await tab.load();
after(() => site.close());

const read = (name) => fs.readFileSync(`${reference}/${name}`);

// Plots differ with the computer's fonts, so only the other images are compared.
async function contentsOf(html) {
  const { page } = await tab.sibling();
  await page.setContent(String(html));
  const contents = await page.evaluate(() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    return {
      code: all("pre").map((block) => block.textContent.trimEnd()),
      formulas: all("math").length,
      images: all("img").map((image) =>
        image.alt === "Lengths of games" ? image.naturalWidth > 0 : image.src,
      ),
    };
  });
  const text = await page.locator("body").innerText();
  await page.close();
  return { ...contents, words: text.trim().split(/\s+/).join(" ") };
}

await tab.upload({
  "chart.png": read("chart.png"),
  "my.png": read("charts/my chart (1).png"),
});
tab.answers = ["charts/my chart (1).png"];
await tab.press("Rename my.png");

for (const name of fs.readdirSync("web/test/reports")) {
  test(`${name} has the text and the images that it has on a computer`, async () => {
    const page = name.replace("Rmd", "html");
    await tab.upload({ [name]: read(name) });
    assert.equal(await tab.knit(), "");
    const html = await tab.file(page);
    fs.writeFileSync(`${screenshots}/${page}`, html);
    const expected = await contentsOf(read(page));
    assert.ok(expected.images.length > 1 && expected.code.length > 0);
    assert.deepEqual(await contentsOf(html), expected);
  });
}

test("a report in a folder finds its images and its references", async () => {
  await tab.upload({
    "a.bib": "@book{x, title = {Games}, author = {{The Class}}, year = 2020}",
    "a.Rmd": "---\nbibliography: a.bib\n---\n\nSee @x. ![](../chart.png)\n",
  });
  for (const name of ["a.bib", "a.Rmd"]) {
    tab.answers = [`week #1/${name}`];
    await tab.press(`Rename ${name}`);
  }
  assert.equal(await tab.knit(), "");
  const { words, images } = await contentsOf(await tab.file("week #1/a.html"));
  assert.match(words, /See The Class \(2020\).*Games/);
  assert.ok(images[0].endsWith(read("chart.png").toString("base64")));
});

test("code that pandoc takes for a formula gets a warning", async () => {
  await tab.upload({ "glued.Rmd": "See run2$turns and run2$winner.\n" });
  assert.match(await tab.knit(), /after run2\$ became a formula.*backticks/);
});

test("a report that pandoc refuses says why, and makes no page", async () => {
  await tab.upload({
    "refused.Rmd": "---\ntitle: T\nbibliography: gone.bib\n---\n\nSee @x.\n",
  });
  assert.match(await tab.knit(), /Pandoc says:.*gone.bib.*was not knitted/s);
  assert.ok(!(await tab.files()).includes("refused.html"));
});

test("pandoc's licence is among the page's", () => {
  const licences = fs.readFileSync("out/web/licences.txt", "utf8");
  assert.match(
    licences,
    /pandoc-wasm \d.*Pandoc is released under the \[GPL\]/s,
  );
});
