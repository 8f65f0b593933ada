// Every engine of this build on one puzzle, one after the other.

import { signal } from "@preact/signals";
import type { VNode } from "preact";

import { call, Failure } from "../engine/client";
import type { Outcome } from "../engine/protocol";
import { Choice, NumberField } from "../page/controls";
import { brief, counted, duration, type Notice } from "../page/wording";
import { about } from "../state/picture";
import { ask, type Context, notice, perPuzzle } from "../state/runs";
import type { Question } from "./question";

const PROVED = ["solved", "optimal", "counted", "infeasible"];
/** The bars start here, on a logarithmic scale. A browser's clock tells no shorter time. */
const SHORTEST_SECONDS = 1e-4;

interface Row {
  engine: string;
  /** `null` if the engine crashed, or ran out of memory. */
  outcome: Outcome | null;
  said: string;
}

const verb = signal("solve");
const seconds = signal("2");
const rows = perPuzzle<Row[]>([]);

const isProved = ({ outcome }: Row): boolean => PROVED.includes(outcome?.status ?? "");

async function race({ run, signal, begin }: Context): Promise<Notice> {
  const request = { ...run, count: verb.value === "count", seconds: Number(seconds.value) || undefined };
  // An error in the text is no engine's fault.
  await call("read", run, { signal });
  for (const engine of about.value?.engines ?? []) {
    begin(`Running ${engine}`);
    try {
      const applying = (await call("compare", { ...request, engine }, { signal })).filter(
        ({ status }) => status !== "not_applicable",
      );
      rows.value = [...rows.value, ...applying.map((outcome) => ({ engine, outcome, said: brief(outcome) }))];
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      rows.value = [...rows.value, { engine, outcome: null, said: error.message }];
    }
  }
  const answers = rows.value.filter(isProved).map(({ said }) => said);
  if (answers.length === 0) return { tone: "open", headline: "No engine finished" };
  if (new Set(answers).size > 1) return { tone: "bad", headline: "The engines disagree, which is a bug" };
  return {
    tone: "good",
    headline: answers.length === 1 ? "One engine finished" : `${counted(answers.length, "engine")} agree`,
  };
}

async function run(): Promise<void> {
  rows.value = [];
  const verdict = await ask({ label: "Comparing" }, race);
  if (verdict) notice.value = verdict;
}

function Results(): VNode | null {
  if (rows.value.length === 0) return null;
  const length = ({ outcome }: Row): number => Math.log(Math.max(1, (outcome?.seconds ?? 0) / SHORTEST_SECONDS)) + 1;
  const longest = Math.max(...rows.value.map(length));
  const sorted = rows.value.toSorted(
    (one, other) => Number(isProved(other)) - Number(isProved(one)) || length(one) - length(other),
  );
  return (
    <table class="engines" aria-label="Engines">
      <thead>
        <tr>
          <th>engine</th>
          <th>result</th>
          <th colspan={2}>time</th>
        </tr>
      </thead>
      <tbody>
        {sorted.map((row) => (
          <tr key={row.engine} class={isProved(row) ? undefined : "faint"}>
            <th>{row.engine}</th>
            <td title={row.outcome?.reason}>{row.said}</td>
            <td>{row.outcome && duration(row.outcome.seconds)}</td>
            <td>{row.outcome && <span class="bar" style={{ width: `${(100 * length(row)) / longest}%` }} />}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export const compare: Question = {
  name: "Compare",
  hint: "Time each engine that takes this puzzle, and see whether they agree.",
  run,
  Options: () => (
    <>
      <Choice label="Ask" value={verb} options={["solve", "count"]} />
      <NumberField label="Seconds each" value={seconds} min={1} hint="10" />
    </>
  ),
  Results,
};
