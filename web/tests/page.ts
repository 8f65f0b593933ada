// The page as its user sees it. Every test also fails on an uncaught error, or on a request to another host.

import { readFile } from "node:fs/promises";

import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

export const model = (name: string) => readFile(new URL(`../../models/${name}.puzzle`, import.meta.url), "utf8");

export class App {
  readonly editor: Locator;
  readonly notice: Locator;
  readonly verdict: Locator;
  readonly pieces: Locator;

  constructor(readonly page: Page) {
    this.editor = page.getByRole("textbox", { name: "Puzzle" });
    this.notice = page.locator(".notice");
    this.verdict = page.locator(".verdict");
    this.pieces = page.locator(".picture use");
  }

  /** With `pieces`, even none, the page starts no search of its own. */
  async open(puzzle: string, pieces?: string) {
    await this.page.goto(`#${new URLSearchParams({ puzzle, ...(pieces === undefined ? {} : { pieces }) })}`);
    await this.page.locator("main").waitFor();
    await expect.poll(() => this.text()).toBe(puzzle);
    await this.idle();
  }

  async idle() {
    await expect(this.page.locator("body")).not.toHaveAttribute("data-busy");
  }

  async text() {
    return (await this.editor.locator(".cm-line").allTextContents()).join("\n");
  }

  async expectText(text: string) {
    await expect.poll(() => this.text()).toBe(text);
  }

  button(name: string) {
    return this.page.getByRole("button", { name, exact: true });
  }

  async choose(...names: string[]) {
    for (const name of names) await this.page.getByRole("radio", { name, exact: true }).check();
  }

  async ask(question: string) {
    await this.choose(question);
    await this.button(question).click();
  }

  square(name: string) {
    return this.page.locator(`[data-name="${name}"]`);
  }

  async click(...names: string[]) {
    for (const name of names) {
      await this.square(name).click();
      await this.idle();
    }
  }

  /** The squares on which the picture has a piece, by where it lies on the screen. */
  async occupied() {
    await this.idle();
    const names = await this.pieces.evaluateAll((pieces) =>
      pieces.map((piece) => {
        const { x, y, width, height } = piece.getBoundingClientRect();
        const under = document.elementsFromPoint(x + width / 2, y + height / 2);
        return under.find((element) => element.hasAttribute("data-name"))?.getAttribute("data-name");
      }),
    );
    // The key below the board has pieces too.
    return names.filter(Boolean).sort().join(" ");
  }

  async column(table: string, fromRight: number) {
    return this.page
      .getByRole("table", { name: table })
      .locator(`tbody td:nth-last-child(${fromRight})`)
      .allTextContents();
  }

  async download(button: string) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    return readFile(await file.path(), "latin1");
  }
}

export const test = base.extend<{ app: App }>({
  app: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => request.url().startsWith(baseURL!) || faults.push(request.url()));
    await use(new App(page));
    expect(faults).toEqual([]);
  },
});
