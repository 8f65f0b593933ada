import { executablePath } from "../chromium.js";
import { expect, test } from "./page";

// A device that gives a module 32 MB.
test.use({ launchOptions: { executablePath, args: ["--js-flags=--wasm-max-mem-pages=512"] } });

test("running out of memory gives a message, and loses no text", async ({ app }) => {
  const text = "board 400 x 400\nuse queens, knights\nno attacks\nmaximize queens + knights";
  await app.open(text, "");
  await app.choose("Export");
  await app.page.getByLabel("Bound").fill("9");
  await app.ask("Export");
  await expect(app.notice).toContainText("ran out of memory");
  await app.expectText(text);

  await app.editor.fill("board 4x4; use rooks; no attacks; rooks = 4");
  await app.ask("Count");
  await expect(app.notice).toContainText("24 solutions");
});
