import { expect, model, test } from "./page";

const queens = (n: number) => `param n = ${n}\nboard n x n\nuse queens\nno attacks\nqueens = n\n`;

test("count, also past 64 bits and up to symmetry", async ({ app, page }) => {
  await app.open("board 9x9; use stones", "");
  await app.ask("Count");
  await expect(app.notice).toContainText(`${(2n ** 81n).toLocaleString("en")} solutions`);
  await app.open(queens(8), "");
  await page.getByLabel("Up to symmetry").check();
  await app.ask("Count");
  await expect(app.notice).toContainText("12 classes");
});

test("an objective past 53 bits is shown exactly", async ({ app }) => {
  await app.open("board 1x1; use stones; maximize 9007199254740993 * stones");
  await app.ask("Solve");
  await expect(app.notice).toContainText("Best possible: 9007199254740993");
});

test("step through solutions, past the first batch", async ({ app, page }) => {
  await app.open("board 5x5; use rooks; no attacks; rooks = 5", "");
  await app.ask("List");
  await expect(page.getByLabel("Solution")).toHaveText("1 of 100 so far");
  const first = await app.occupied();
  await app.button("Next").click();
  expect(await app.occupied()).not.toBe(first);
  await app.button("Previous").click();
  expect(await app.occupied()).toBe(first);

  await app.button("Next").focus();
  for (let step = 0; step < 100; step++) await page.keyboard.press("Enter");
  await expect(page.getByLabel("Solution")).toHaveText("101 of 120");
  await expect(app.notice).toContainText("120 solutions");
});

test("deduce shows what is forced", async ({ app, page }) => {
  await app.open("board 1x4; use stones; stones = 2; stone on a1; no stones on b1", "");
  await app.ask("Deduce");
  await expect(app.notice).toContainText(/More than one solution.*2 cells forced/);
  expect(await app.occupied()).toBe("a1");
  await page.getByLabel("Heat map").check();
  await app.ask("Deduce");
  await expect(app.notice).toContainText("2 solutions");
  await expect(page.locator(".picture")).toContainText("50");

  await app.open("board 1x2; use stones; stones = 2; place stone on a1", "");
  await page.getByLabel("Spare clues").check();
  await app.ask("Deduce");
  await expect(app.notice).toContainText(/Exactly one solution.*1 spare clue/);
});

test("explain names the statements that conflict", async ({ app, page }) => {
  await app.open("board 3x3\nuse queens\nno attacks\nno queens on a1\nqueens = 3", "");
  await app.ask("Explain");
  await expect(page.getByRole("list", { name: "Conflict" }).locator("code")).toHaveText(["no attacks", "queens = 3"]);
  await expect(page.locator(".cm-lintRange-info").first()).toBeVisible();
});

test("generate makes a puzzle with one solution, and undo brings the old one back", async ({ app, page }) => {
  const old = await model("regions-queens");
  await app.open(old, "");
  await app.choose("Generate");
  await page.getByLabel("Rows").fill("6");
  await page.getByLabel("Seed").fill("1");
  await app.ask("Generate");
  await expect(app.notice).toContainText("A new puzzle");
  await expect(page.locator("[data-name]")).toHaveCount(36);
  await app.ask("Count");
  await expect(app.notice.locator("strong")).toHaveText("1 solution");
  await app.button("Undo").click();
  await app.expectText(old);
});

test("a range makes a table and a plot", async ({ app, page }) => {
  await app.open(queens(6), "");
  await app.ask("Range");
  await expect(app.notice).toContainText("6 runs");
  await expect(page.getByRole("img", { name: "Plot of count against n" }).locator("circle")).toHaveCount(6);
  expect(await app.download("CSV")).toBe("n,count\n1,1\n2,0\n3,0\n4,2\n5,10\n6,4\n");
  expect(await app.download("Plot")).toContain('xmlns="http://www.w3.org/2000/svg"');

  await page.getByLabel("n in").fill("4..");
  await app.ask("Range");
  await expect(app.notice.locator(".bad")).toContainText("4..");
});

test("the engines are compared", async ({ app, page }) => {
  await app.open(queens(5), "");
  await app.choose("Compare");
  await page.getByLabel("Ask").selectOption("count");
  await page.getByLabel("Seconds each").fill("100");
  await app.ask("Compare");
  await expect(app.notice).toContainText("engines agree");
  for (const engine of ["queens", "varisat", "ilp"]) {
    await expect(page.getByRole("row", { name: new RegExp(`^${engine} 10 `) })).toBeVisible();
  }
});

test("clauses name their statements, and every format can be downloaded", async ({ app, page }) => {
  await app.open("board 3x3\nuse kings\nno attacks\nmaximize kings", "");
  await app.choose("Export");
  await page.getByLabel("Bound").fill("4");
  const shown = page.getByRole("region", { name: "Exported text" });
  for (const format of await page.getByLabel("Format").locator("option").allTextContents()) {
    await page.getByLabel("Format").selectOption(format);
    await app.ask("Export");
    await app.idle();
    expect(await app.download("Download")).toBe(await shown.textContent());
  }
  await page.getByLabel("Format").selectOption("cnf");
  await app.ask("Export");
  await expect(shown).toContainText(/p cnf[^]*\nc .*no attacks/);
});

test("a long export is shown in part, and downloaded whole", async ({ app, page }) => {
  await app.open(queens(100), "");
  await app.ask("Export");
  await expect(page.getByText("The download has the rest.")).toBeAttached();
  const lines = (await app.download("Download")).trimEnd().split("\n");
  const clauses = lines.filter((line) => !/^[cp]/.test(line)).length;
  expect(lines.find((line) => line.startsWith("p cnf"))).toMatch(new RegExp(` ${clauses}$`));
});

test("pictures can be downloaded", async ({ app, page }) => {
  await app.open(queens(4), "queen:1.2,2.4,3.1,4.3");
  const svg = await app.download("SVG");
  expect(svg.match(/<use /g)).toHaveLength(4);
  expect(await app.download("PNG")).toMatch(/^.PNG/);
  expect(await app.download("Print")).not.toBe(svg);
  await page.getByLabel("Show attacks").check();
  await app.idle();
  expect(await app.download("SVG")).not.toBe(svg);
});
