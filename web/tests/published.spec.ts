// The published values that `tests/published` holds the binary to. Those of 8 to 16 queens check the vector code.

import { readFileSync } from "node:fs";

import { type App, expect, model, test } from "./page";

const table = readFileSync(new URL("../../tests/published/values.tsv", import.meta.url), "utf8");

/** The page has no other options, and no choice of engine. */
const FLAGS = ["-e", "--with", "--up-to-symmetry", "--swap-colours"];

const cases = table.split("\n").flatMap((line) => {
  const [group = "", , field = "", values = "", command = ""] = line.split("\t");
  const quoted = command.replace(" --engine auto", "").match(/'[^']*'|\S+/g) ?? [];
  const [verb = "", ...words] = quoted.map((word) => word.replace(/^'|'$/g, ""));
  const isShown = ["count count", "solve objective", "solve status"].includes(`${verb} ${field}`);
  const isOffered = words.every((word) => !word.startsWith("-") || FLAGS.includes(word));
  return isShown && isOffered ? [{ group, command, verb, words, values }] : [];
});

async function answers(app: App, verb: string, words: string[]) {
  const after = (flag: string) => words.filter((_, index) => words[index - 1] === flag);
  const source = after("-e")[0] ?? (await model(words[0] ?? ""));
  // The spare parameter makes a range of a command that has none.
  await app.open(["param once = 1", source, ...after("--with")].join("\n"), "");
  await app.choose("Range");
  await app.page.getByLabel("Ask").selectOption(verb);
  for (const label of await app.page
    .locator(".ask")
    .getByText(/^\w+ in$/)
    .all()) {
    const name = (await label.innerText()).replace(" in", "");
    await label.fill(["once=1", ...words].find((word) => word.startsWith(`${name}=`))?.slice(name.length + 1) ?? "");
  }
  for (const [label, flag] of Object.entries({
    "Up to symmetry": "--up-to-symmetry",
    "Up to colour": "--swap-colours",
  })) {
    for (const box of await app.page.getByLabel(label).all()) await box.setChecked(words.includes(flag));
  }
  await app.button("Range").click();
  await app.idle();
  return (await app.column("Range", 2)).join();
}

for (const [name, moreThan] of Object.entries({ core: 10, variants: 10, rules: 10, boards: 8 })) {
  test(`the published values of ${name}`, async ({ app }) => {
    const own = cases.filter(({ group }) => group === name);
    expect(own.length).toBeGreaterThan(moreThan);
    test.slow();
    for (const { command, verb, words, values } of own) {
      await test.step(command, async () => expect.soft(await answers(app, verb, words)).toBe(values));
    }
  });
}
