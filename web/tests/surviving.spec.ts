import { expect, model, test } from "./page";

const queens = (n: number) => `board ${n} x ${n}\nuse queens\nno attacks\nqueens = ${n}\n`;

test("a search shows its best board, and Stop keeps it", async ({ app, page }) => {
  // Nobody knows the optimum, so the search cannot end by itself.
  await app.open((await model("peaceable-queens")).replace("n = 6\n", "n = 30\n"), "");
  await app.ask("Solve");
  await expect(page.locator(".progress")).toContainText(/best so far [1-9]/);
  await app.button("Stop").click();
  await expect(app.notice).toContainText("Stopped");
  await app.idle();
  const best = /best so far (\d+)/.exec((await app.notice.textContent()) ?? "")?.[1];
  await expect(app.pieces).toHaveCount(2 * Number(best));
});

test("a long count shows its progress, and ends with Escape or an edit", async ({ app, page }) => {
  await app.open(queens(21), "");
  await app.ask("Count");
  await expect(page.locator(".progress")).toContainText("% done");
  await page.keyboard.press("Escape");
  await expect(app.notice).toContainText("Stopped");

  await app.ask("Count");
  await app.editor.fill(queens(6));
  await app.idle();
  await app.ask("Count");
  await expect(app.notice).toContainText("4 solutions");
});

test("a count is shared among workers", async ({ app, page }) => {
  // The whole count is held up at its first news, so that the shards are sure to be the ones that finish.
  await page.addInitScript(() => {
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 3 });
    window.Worker = class extends Worker {
      override postMessage(job: { request: string }) {
        if (!job.request.includes('"count"') || job.request.includes("shard")) super.postMessage(job);
        else
          setTimeout(
            () => this.dispatchEvent(new MessageEvent("message", { data: { kind: "share", value: 1e-6 } })),
            10,
          );
      }
    };
  });
  await app.open(queens(14), "");
  await app.ask("Count");
  await expect(app.notice).toContainText(/365,596 solutions.*3 workers/);
});

test("a text that takes for ever to read holds up no other", async ({ app }) => {
  await app.open(queens(4), "");
  await app.editor.fill(`board 5000 x 5000; use kings; ${"holes [row < 0]; ".repeat(200)}`);
  await app.editor.fill(queens(5));
  await expect(app.square("e5")).toBeVisible();
});

test("work and its undo survive a reload", async ({ app, page }) => {
  await app.open(queens(4), "");
  await app.click("b2");
  await app.editor.press("Control+End");
  await page.keyboard.insertText("# mine");
  await page.reload();
  await app.expectText(`${queens(4)}# mine`);
  expect(await app.occupied()).toBe("b2");

  await page.goto("");
  await app.expectText(`${queens(4)}# mine`);
  await app.button("Undo").click();
  await app.expectText(queens(4));
  await app.button("Redo").click();
  await app.expectText(`${queens(4)}# mine`);
});

test("a shared link holds the whole puzzle, and what it replaces is an undo away", async ({ app, page, context }) => {
  const text = `# 100% “ours” & more + less\n${queens(5)}`;
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.open(text, "");
  await app.click("c3");
  await app.button("Share").click();
  await expect(app.button("Link copied")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(page.url()).toBe(link);

  await app.open(queens(6));
  await page.goto("about:blank");
  await page.goto(link);
  await app.expectText(text);
  expect(await app.occupied()).toBe("c3");
  await app.button("Undo").click();
  await app.expectText(queens(6));
});

test("a link of the first release still opens", async ({ app, page }) => {
  await page.goto("#puzzle=board+3x3%0Ause+white+queens%2C+kings&pieces=white+queen%3A1.1%2C2.3%3Bking%3A3.2");
  await app.expectText("board 3x3\nuse white queens, kings");
  expect(await app.occupied()).toBe("a3 b1 c2");
});

test("a damaged link or damaged storage does no harm", async ({ app, page }) => {
  await page.addInitScript(() => localStorage.setItem("peaceable", '{"state":{"doc":7}}'));
  await page.goto("#puzzle=board+2x2%3Buse+kings%23%E0%A4&pieces=king:9.9,x,1.1,1.1,-1.2;ghost:2.2;;:");
  await expect(app.pieces).toHaveCount(1);
  expect(await app.occupied()).toBe("a2");
});

test("text from a link stays text", async ({ app, page }) => {
  const markup = "<img/src=x/onerror=alert(1)>";
  await app.open(`# ${markup}\nuse stones\neach region: stones = 1\nregions\n  <b>x ${markup}\nend\n`, "stone:1.1");
  await expect(page.locator(".picture")).toContainText("<b>x");
  await expect(app.verdict).toContainText(markup);
  await app.choose("Region", markup);
  await app.editor.fill(`use stones\nnumbers\n 1 ${markup}\nend`);
  await expect(page.locator(".complaints")).toContainText("<img");
  await expect(page.locator("main img, .picture b")).toHaveCount(0);
});
