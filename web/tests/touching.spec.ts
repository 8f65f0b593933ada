import { expect, test } from "./page";

const QUEENS = "board 4x4\nuse queens\nno attacks\nqueens = 4\n";

test("a placement by hand is checked at each click", async ({ app, page }) => {
  await app.open(QUEENS);
  await app.button("Clear").click();
  await app.click("a1", "c3");
  expect(await app.occupied()).toBe("a1 c3");
  await expect(app.verdict.locator("code")).toHaveText(["no attacks", "queens = 4"]);
  await expect(page.locator(".culprit")).toHaveCount(2);
  await expect(page.locator(".cm-lintRange-info").first()).toBeVisible();

  await app.click("a1", "c3", "b4", "d3", "a2", "c1");
  await expect(app.verdict).toContainText("keeps every rule");
  await app.expectText(QUEENS);
});

test("given pieces, holes and walls come and go in the text", async ({ app }) => {
  const rules = "board 4x4 # small\nuse white rooks, black kings\n";
  await app.open(rules, "");
  await app.choose("Hole");
  await app.click("a1", "b2");
  await app.choose("Wall");
  await app.click("c3", "b2");
  await app.choose("Given", "black king");
  await app.click("d4");
  await app.expectText(`${rules}holes a1\nwalls c3, b2\nplace black king on d4\n`);
  expect(await app.occupied()).toBe("d4");

  await app.click("d4");
  await app.choose("Wall");
  await app.click("c3", "b2", "a1", "a1");
  await app.expectText(rules);
});

test("an area that loses a square is spelt out", async ({ app }) => {
  await app.open("board 3x3; holes row 1; use kings\n", "");
  await app.choose("Hole");
  await app.click("b3");
  await app.expectText("board 3x3; use kings\nholes a3, c3\n");
});

test("a drawn board is changed in place", async ({ app, page }) => {
  const drawn = (rows: string) => `use lamp = R\nboard\n${rows}end\neach clue: lamps near W = number\n`;
  await app.open(drawn("  #..\n  .L.\n"), "");
  await app.choose("Wall");
  await app.click("c1");
  await app.expectText(drawn("  #..\n  .L#\n"));
  await app.choose("Number");
  await page.getByLabel("Value").fill("12");
  await app.click("a2");
  await app.expectText(drawn("  12  .  .\n   .  L  #\n"));
  await app.click("a1");
  await app.expectText(`${drawn("  12  .  .\n   .  L  #\n")}numbers\n   .  .  .\n  12  .  .\nend\n`);
  await expect(page.locator(".complaints")).toBeEmpty();
});

test("a drag paints regions, and the solution follows", async ({ app, page }) => {
  const rules = "board 2x3\nuse stones\neach region: stones = cells\nminimize stones\n";
  await app.open(rules);
  await app.choose("Region");
  await app.square("a2").hover();
  await page.mouse.down();
  await app.square("b2").hover();
  await app.square("b1").hover();
  await page.mouse.up();
  await app.choose("B");
  await app.click("c1");
  await app.expectText(`${rules}regions\n  A A .\n  . A B\nend\n`);
  await expect(app.notice).toContainText("Best possible: 4");
});

test("the keyboard alone reaches the board, the tools and the questions", async ({ app, page }) => {
  await app.open(QUEENS, "");
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await app.editor.focus();
  await press("Tab", "Tab", "ArrowRight", "Enter", "ArrowDown", "ArrowRight", "ArrowRight", "Space");
  await expect.poll(() => app.occupied()).toBe("b4 d3");
  await expect(page.getByText("d3, queen")).toBeAttached();
  await press("Control+z");
  await expect.poll(() => app.occupied()).toBe("b4");

  await press("Shift+Tab", "ArrowLeft", "Tab", "Tab", "4", "2");
  await expect.poll(() => app.text()).toMatch(/numbers\n.*\n +\. +\. +\. 42\n/);
  await press("Control+Enter");
  await expect(app.pieces).toHaveCount(4);
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("a tap places a piece, and nothing is wider than the screen", async ({ app, page }) => {
    await app.open(`param n = 4\n${QUEENS}`, "");
    await app.square("b3").tap();
    await expect.poll(() => app.occupied()).toBe("b3");
    await app.choose("Wall");
    await app.square("d1").tap();
    await expect.poll(() => app.text()).toContain("walls d1");
    for (const question of ["Range", "Compare", "Export"]) {
      await app.ask(question);
      await app.idle();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
  });
});

test("the page follows the system's light and dark", async ({ app, page }) => {
  await app.open(QUEENS);
  await expect(page.locator("html")).toHaveCSS("background-color", /^rgb\(2\d\d,/);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("html")).toHaveCSS("background-color", /^rgb\(\d\d,/);
});
