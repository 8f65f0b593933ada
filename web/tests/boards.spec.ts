import { expect, test } from "./page";

const BOARDS = [
  { name: "cube", board: "board 2x2x2", first: "(1,1,1)", attacked: "(2,1,1)", safe: "(2,2,2)" },
  { name: "hexagon", board: "board hexagon 2", first: "(1,1)", attacked: "(3,3)", safe: "(2,3)" },
];

for (const { name, board, first, attacked, safe } of BOARDS) {
  const rules = `${board}\nuse rooks\nno attacks\n`;

  test(`a placement by hand is checked on a ${name}`, async ({ app, page }) => {
    await app.open(rules, "");
    await app.click(first, attacked);
    await expect(app.verdict.locator("code")).toHaveText(["no attacks"]);
    await expect(page.locator(".culprit")).toHaveCount(2);

    await app.click(attacked, safe);
    await expect(app.verdict).toContainText("keeps every rule");
    await page.reload();
    await expect.poll(() => app.occupied()).toBe(`${first} ${safe}`);
  });

  test(`a hole in a ${name} comes and goes in the text`, async ({ app, page }) => {
    await app.open(rules, "");
    await app.choose("Hole");
    await app.click(first, safe);
    await app.expectText(`${rules}holes ${first}, ${safe}\n`);
    await expect(page.locator(".complaints")).toBeEmpty();
    await app.click(first, safe);
    await app.expectText(rules);
  });
}
