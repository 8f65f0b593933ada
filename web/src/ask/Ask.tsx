// The questions, the progress of the one that runs, and its result.

import { signal } from "@preact/signals";
import type { VNode } from "preact";

import { Banner } from "../page/Banner";
import { Segments } from "../page/controls";
import { activity, detailOf, notice, stop } from "../state/runs";
import { compare } from "./compare";
import { count } from "./count";
import { deduce } from "./deduce";
import { explain } from "./explain";
import { exporting } from "./export";
import { generate } from "./generate";
import { list } from "./list";
import { range } from "./range";
import { solve } from "./solve";

const QUESTIONS = [solve, count, list, deduce, explain, generate, range, compare, exporting];

export const chosen = signal(solve);

function choose(name: string): void {
  chosen.value = QUESTIONS.find((question) => question.name === name) ?? solve;
}

function submit(event: Event): void {
  event.preventDefault();
  void chosen.value.run();
}

function Progress(): VNode | null {
  if (!activity.value) return null;
  const { label, share } = activity.value;
  return (
    <div class="progress">
      <Banner tone="open" headline={`${label}…`} detail={detailOf(activity.value)} />
      <button onClick={stop}>Stop</button>
      {share === undefined ? (
        <progress key="unknown" aria-label={label} />
      ) : (
        <progress aria-label={label} value={share} />
      )}
    </div>
  );
}

export function Ask(): VNode {
  const { name, hint, Options, Results } = chosen.value;
  return (
    <section class="card ask" aria-label="Questions">
      <Segments
        kind="tabs"
        label="Question"
        options={QUESTIONS.map(({ name }) => name)}
        chosen={name}
        onChoose={choose}
      />
      <p class="hint">{hint}</p>
      <form class="row" onSubmit={submit}>
        <button class="primary" title="Ctrl+Enter">
          {name}
        </button>
        {Options && <Options />}
      </form>
      <div class="answer">
        <Progress />
        <div class="notice" aria-live="polite">
          {notice.value && <Banner {...notice.value} />}
        </div>
      </div>
      {Results && <Results />}
    </section>
  );
}
