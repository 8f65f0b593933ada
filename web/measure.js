// Measures the built page: its compressed size, the time to the first board, and counts beside the native build.
//
//     npm run measure -- ../target/release/peaceable 16 18

/* global document, performance */

import { execFileSync } from "node:child_process";
import { log } from "node:console";
import { readdirSync, readFileSync } from "node:fs";
import process from "node:process";
import { brotliCompressSync, gzipSync } from "node:zlib";

import { chromium } from "@playwright/test";
import { preview } from "vite";

import { executablePath } from "./chromium.js";

const REPEATS = 3;
const [binary = "../target/release/peaceable", ...sizes] = process.argv.slice(2);

/** @param {() => Promise<number> | number} measure */
async function median(measure) {
  const times = [];
  while (times.length < REPEATS) times.push(await measure());
  return times.sort((one, other) => one - other)[REPEATS >> 1] ?? NaN;
}

const server = await preview({ logLevel: "silent" });
const browser = await chromium.launch({ executablePath });

/** Each page has a new profile, so nothing is cached.
 * @param {string} fragment
 * @param {(page: import("@playwright/test").Page) => Promise<number>} measure */
async function onNewPage(fragment, measure) {
  const page = await browser.newPage();
  await page.goto(`${server.resolvedUrls?.local[0]}${fragment}`, { waitUntil: "commit" });
  return measure(page).finally(() => page.close());
}

/** The milliseconds since the page was asked for, once it has this element.
 * @param {import("@playwright/test").Page} page
 * @param {string} selector */
async function timeOf(page, selector) {
  const time = await page.waitForFunction((wanted) => document.querySelector(wanted) && performance.now(), selector);
  return Number(await time.jsonValue());
}

log(`first solved board: ${(await median(() => onNewPage("", (page) => timeOf(page, ".picture use")))).toFixed(0)} ms`);

for (const n of sizes.length > 0 ? sizes : ["16"]) {
  const fragment = `#pieces=&puzzle=board ${n} x ${n}; use queens; no attacks; queens = ${n}`;
  const inPage = await median(() =>
    onNewPage(fragment, async (page) => {
      await timeOf(page, ".picture svg");
      await page.getByRole("radio", { name: "Count" }).check();
      const started = Number(await page.evaluate("document.querySelector('.primary').click(), performance.now()"));
      return (await timeOf(page, ".notice .good")) - started;
    }),
  );
  const native = await median(() => {
    const report = execFileSync(binary, ["count", "queens", `n=${n}`, "--json"], { encoding: "utf8" });
    return 1000 * Number(/"seconds":([^,}]+)/.exec(report)?.[1]);
  });
  log(
    `${n} queens: page ${inPage.toFixed(0)} ms, native ${native.toFixed(0)} ms, ratio ${(inPage / native).toFixed(1)}`,
  );
}

await browser.close();
await server.close();

const files = ["index.html", ...readdirSync("dist/assets").map((name) => `assets/${name}`)].map((name) =>
  readFileSync(`dist/${name}`),
);
/** @param {(file: Buffer) => Buffer} pack */
const megabytes = (pack) => (files.reduce((sum, file) => sum + pack(file).length, 0) / 1e6).toFixed(2);
log(
  `size: ${megabytes((file) => file)} MB; gzip ${megabytes(gzipSync)} MB; brotli ${megabytes(brotliCompressSync)} MB`,
);
