// A new puzzle with the same rules, in place of the text.

import { computed, effect, signal } from "@preact/signals";
import type { VNode } from "preact";

import { statements } from "../editor/statements";
import { call } from "../engine/client";
import { Checkbox, NumberField } from "../page/controls";
import { noticeOf } from "../page/wording";
import { squares } from "../state/picture";
import { ask, notice } from "../state/runs";
import { change, text } from "../state/work";
import type { Question } from "./question";

/** Some rules allow no puzzle with one solution, and the search could not tell. */
const SECONDS = 60;
const DEEPEST_MEASURED = 3;

const varied = ["regions", "numbers", "walls", "holes", "pieces"].map((name) => ({
  name,
  isChosen: signal(false),
}));
const [rows, cols, seed] = [signal(""), signal(""), signal("")];

/** What the rules read, in words. It changes only with the kind of puzzle, so a choice by hand outlasts other edits. */
const likely = computed(() => {
  const rules = statements(text.value)
    .map(({ code }) => code)
    .join("\n");
  if (/\bregions?\b/i.test(rules)) return "regions";
  if (!/\bnumbers?\b/i.test(rules)) return "pieces";
  return squares.value.some(({ terrain }) => terrain === "wall") ? "numbers walls" : "numbers";
});

effect(() => varied.forEach(({ name, isChosen }) => (isChosen.value = likely.value.includes(name))));

async function run(): Promise<void> {
  const vary = varied.filter(({ isChosen }) => isChosen.value).map(({ name }) => name);
  const [down, across] = [Number(rows.value || cols.value), Number(cols.value || rows.value)];
  const request = {
    vary,
    size: down ? ([down, across] as [number, number]) : undefined,
    seed: seed.value ? Number(seed.value) : Math.floor(Math.random() * 1e6),
    seconds: SECONDS,
  };
  const outcome = await ask({ label: "Generating" }, ({ run, signal }) =>
    call("generate", { ...run, ...request }, { signal }),
  );
  if (!outcome) return;
  const said = noticeOf(outcome);
  if (!outcome.puzzle) {
    notice.value = { ...said, headline: "No puzzle was made" };
    return;
  }
  // Left unsolved, for its setter to try.
  change({ text: outcome.puzzle, trial: [] });
  const details = [
    outcome.depth !== undefined && `look-ahead ${outcome.depth}${outcome.depth < DEEPEST_MEASURED ? "" : " or more"}`,
    `seed ${request.seed}`,
    said.detail,
  ];
  notice.value = {
    tone: "good",
    headline: "A new puzzle, with exactly one solution",
    detail: details.filter(Boolean).join(" · "),
  };
}

function Options(): VNode {
  return (
    <>
      <div class="row" role="group" aria-label="What to draw">
        {varied.map(({ name, isChosen }) => (
          <Checkbox key={name} label={name} value={isChosen} />
        ))}
      </div>
      <NumberField label="Rows" value={rows} min={1} hint="same" />
      <NumberField label="Columns" value={cols} min={1} hint="same" />
      <NumberField label="Seed" value={seed} min={0} hint="any" />
    </>
  );
}

export const generate: Question = {
  name: "Generate",
  hint: "Keep the rules, and draw a new puzzle that has exactly one solution.",
  run,
  Options,
};
