import { expect, model, test } from "./page";

test("it opens on a solved puzzle, highlighted", async ({ app, page }) => {
  await page.goto("");
  await expect(app.notice).toContainText("Solved");
  await expect(app.pieces).toHaveCount(8);
  await expect(page.locator(".word-statement")).toHaveText(["param", "board", "use", "no"]);
  await expect(page.locator(".word-piece")).toHaveText(["queens", "queens"]);
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
});

test("an error is underlined as it is typed, and the board stays", async ({ app, page }) => {
  await app.open("board 4x4\nuse kings\nmaximize kings\n");
  await app.editor.press("Control+End");
  await page.keyboard.insertText("use 𝔵 = W; no atacks");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("atacks");
  await expect(page.locator(".complaints")).toContainText(/Line 4:.*did you mean `attacks`/);
  await expect(app.square("d4")).toBeVisible();

  await app.editor.fill("board 4x4\nuse kings\nmaximize kings\nno attacks");
  await expect(app.notice).toContainText("Best possible: 4");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
});

test("a warning is underlined too", async ({ app, page }) => {
  await app.open("board 2x2\nuse stones\nno attacks");
  await expect(page.locator(".cm-lintRange-warning").first()).toBeVisible();
  await expect(page.locator(".complaints")).toContainText("Line 3");
});

test("words of the language and the puzzle's own names are completed", async ({ app, page }) => {
  await app.open("board 4x4\nuse dragon = RK\n");
  await expect(page.locator(".word-piece")).toHaveText("dragon");
  await app.editor.press("Control+End");
  for (const [start, word] of [
    ["maxim", "maximize"],
    [" dra", "dragons"],
  ] as const) {
    await page.keyboard.type(start);
    await page.getByRole("option", { name: word, exact: true }).click();
  }
  await app.expectText("board 4x4\nuse dragon = RK\nmaximize dragons");
});

test("a parameter's field changes the text", async ({ app, page }) => {
  await app.open("param k = 1; param kk = 4 # side\nboard kk x kk\nuse rooks\nrooks = k");
  await page.getByLabel("kk", { exact: true }).fill("6");
  await page.getByLabel("k", { exact: true }).fill("5");
  await app.expectText("param k = 5; param kk = 6 # side\nboard kk x kk\nuse rooks\nrooks = k");
  await expect(app.square("f6")).toBeVisible();
  await app.button("Undo").click();
  await expect(page.getByLabel("k", { exact: true })).toHaveValue("1");
});

test("the gallery draws every model, and opens one", async ({ app, page }) => {
  await page.goto("");
  await app.button("Gallery").click();
  const cards = page.getByRole("dialog").getByRole("listitem");
  await expect(cards.locator("img")).toHaveCount(await cards.count());
  await cards.filter({ hasText: "Star Battle:" }).getByRole("button").click();
  await app.expectText(await model("star-battle"));
  await app.ask("Solve");
  await expect(app.pieces).toHaveCount(18);
});

test("an address of puzz.link is a puzzle, which clicks leave alone", async ({ app }) => {
  const address = "https://puzz.link/p?akari/3/3/j4j";
  await app.open(address, "");
  await app.choose("Wall");
  await app.click("a1");
  await app.ask("Solve");
  await expect.poll(() => app.occupied()).toBe("a2 b1 b3 c2");
  await app.expectText(address);
});
