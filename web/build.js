// node web/build.js SITE PACKAGE_FOLDER... --knit PACKAGE_FOLDER...
// Writes the page, webR and the R packages to the folder SITE. Run by tools/web.

import { createHash } from "node:crypto";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { gzipSync } from "node:zlib";

// Unlike `import`, this looks in NODE_PATH.
const esbuild = createRequire(import.meta.url)("esbuild");
const [site, ...folders] = process.argv.slice(2);
const firstPackages = folders.slice(0, folders.indexOf("--knit"));
const knitPackages = folders.slice(firstPackages.length + 1);
const here = (...parts) => path.join(import.meta.dirname, ...parts);
const npm = (...parts) => path.join(process.env.NODE_PATH, ...parts);
const text = (file) => fs.readFileSync(file, "utf8");
const npmVersion = (name) =>
  JSON.parse(text(npm(name, "package.json"))).version;

const filesUnder = (folder) =>
  fs
    .readdirSync(folder, { recursive: true })
    .filter((name) => fs.statSync(path.join(folder, name)).isFile())
    .sort();

// Manuals, translations, maps and fonts that the page never reads.
const unusedInWebR =
  /\/(help|html|doc|demo|translations|tcltk|proj|gdal|udunits)\.|NotoSerif|Mono-Bold|BoldItalic/;
const unusedInPackages =
  /^(doc|html|examples|include|po|logo|shiny|app|review|extdata\/canvas)\/|^NEWS|^INDEX|^Meta\/hsearch|^help\/figures\/|\.jpg$/;

// The name holds a hash, so that a browser never uses an old copy. It does not
// end in ".gz", which some hosts would unpack on the way.
function writeCompressed(name, bytes) {
  const packed = gzipSync(bytes, { level: 9 });
  const hash = createHash("sha256").update(packed).digest("hex").slice(0, 10);
  const url = `${name}-${hash}.bin`;
  fs.writeFileSync(path.join(site, url), packed);
  return { url, size: packed.length };
}

function writeWebR() {
  const folder = `webr-${npmVersion("webr")}/`;
  const copy = (from, to) => fs.cpSync(from, path.join(site, folder, to));
  const system = filesUnder(npm("webr/dist/vfs"))
    .map((name) => `vfs/${name}`)
    .filter((name) => !unusedInWebR.test(name));
  for (const name of ["R.js", "libRblas.so", "libRlapack.so", ...system]) {
    copy(npm("webr/dist", name), name);
  }
  copy(npm("webr/dist/webr-worker.js"), "webr-core.js");
  copy(here("src/worker.js"), "webr-worker.js");
  return folder;
}

// All the packages' files end to end, with the index that WORKERFS mounts.
function writeLibrary(label, packages) {
  const chunks = [];
  const files = [];
  for (const folder of packages) {
    const name = path.basename(folder);
    for (const file of filesUnder(folder)) {
      if (unusedInPackages.test(file)) continue;
      if (file.startsWith("help/") && name !== "chancegames") continue;
      chunks.push(fs.readFileSync(path.join(folder, file)));
      const start = files.at(-1)?.end ?? 0;
      files.push({
        filename: `/${name}/${file}`,
        start,
        end: start + chunks.at(-1).length,
      });
    }
  }
  return { ...writeCompressed(label, Buffer.concat(chunks)), files };
}

// A file's number gives its place in the list, and its first line is its title.
function readExamples() {
  return filesUnder(here("examples")).map((file) => {
    const code = text(here("examples", file));
    return {
      name: file.replace(/^\d+-/, "examples/"),
      title: code.match(/^# (.*)/)[1],
      text: code,
    };
  });
}

const bundling = {
  nodePaths: [npm()],
  bundle: true,
  minify: true,
  metafile: true,
  target: ["chrome100", "firefox113", "safari16.4"],
};

// Bundles the page's code, and returns the npm packages that went into it.
// `built` gives the values of the modules named "built:...".
async function writeScript(built) {
  const plugin = {
    name: "built",
    setup(build) {
      build.onResolve({ filter: /^built:/ }, (module) => ({
        path: module.path.split(":")[1],
        namespace: "built",
      }));
      build.onLoad({ filter: /./, namespace: "built" }, (module) => ({
        contents: JSON.stringify(built[module.path]),
        loader: "json",
      }));
    },
  };
  const { metafile } = await esbuild.build({
    ...bundling,
    entryPoints: [here("src/main.js")],
    outdir: site,
    format: "esm",
    plugins: [plugin],
  });
  return npmPackagesIn(metafile);
}

// The worker is one of the compressed parts, so that it comes with pandoc.
async function bundlePandoc() {
  const { outputFiles, metafile } = await esbuild.build({
    ...bundling,
    entryPoints: [here("src/pandoc-worker.js")],
    // The package's own entry would fetch pandoc by itself, with no progress.
    alias: { "pandoc-wasm/core": npm("pandoc-wasm/src/core.js") },
    write: false,
  });
  return { script: outputFiles[0].contents, bundled: npmPackagesIn(metafile) };
}

function npmPackagesIn(metafile) {
  const names = Object.keys(metafile.inputs).map(
    (input) => input.match(/node_modules\/((@[^/]+\/)?[^/]+)/)?.[1],
  );
  return [...new Set(names.filter(Boolean))].sort();
}

function npmNotice(name) {
  const file = fs
    .readdirSync(npm(name))
    .find((each) => /^licen[cs]e/i.test(each));
  return `${name} ${npmVersion(name)}\n\n${text(npm(name, file))}`;
}

function packageNotice(folder) {
  const fields = text(path.join(folder, "DESCRIPTION")).match(
    /^(Package|Version|License|Author|URL):.*(\n\s.*)*/gm,
  );
  const notices = fs
    .readdirSync(folder)
    .filter((file) => /^(LICENSE|AUTHORS|COPYRIGHTS)/.test(file));
  return [
    fields.join("\n"),
    ...notices.map((file) => text(path.join(folder, file))),
  ].join("\n\n");
}

fs.rmSync(site, { recursive: true, force: true });
fs.mkdirSync(site, { recursive: true });
for (const file of ["index.html", "style.css", "icon.svg"])
  fs.cpSync(here(file), path.join(site, file));
const pandoc = await bundlePandoc();
const bundled = await writeScript({
  examples: readExamples(),
  "start-up": [
    "run",
    "errors",
    "knit",
    "chunks",
    "text",
    "unavailable",
    "help",
    "start",
  ]
    .map((name) => text(here("r", `${name}.R`)))
    .join("\n"),
  manifest: {
    webr: writeWebR(),
    wasm: writeCompressed("R", fs.readFileSync(npm("webr/dist/R.wasm"))),
    library: writeLibrary("library", firstPackages),
    knit: writeLibrary("knit", knitPackages),
    pandoc: writeCompressed(
      "pandoc",
      fs.readFileSync(npm("pandoc-wasm/src/pandoc.wasm")),
    ),
    pandocScript: writeCompressed("pandoc-worker", pandoc.script),
  },
});
const notices = [
  text(here("licences.txt")),
  ...[...firstPackages, ...knitPackages].map(packageNotice),
  ...[...bundled, ...pandoc.bundled].map(npmNotice),
];
fs.writeFileSync(
  path.join(site, "licences.txt"),
  notices.join(`\n\n${"=".repeat(78)}\n\n`),
);

const bytes = filesUnder(site).reduce(
  (sum, file) => sum + fs.statSync(path.join(site, file)).size,
  0,
);
console.log(
  `==> Wrote ${site}/ (${(bytes / 1e6).toFixed(1)} MB). Copy it to any static host.`,
);
