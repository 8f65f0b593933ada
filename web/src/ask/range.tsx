// One run for each value of the parameters, as a table and a plot.

import { signal } from "@preact/signals";
import type { VNode } from "preact";

import { call, Failure } from "../engine/client";
import { count } from "../engine/counting";
import type { Outcome, Params } from "../engine/protocol";
import { Choice, Field } from "../page/controls";
import { download } from "../page/downloads";
import { Icon } from "../page/Icon";
import { brief, counted, duration } from "../page/wording";
import { reading } from "../state/picture";
import { ask, type Context, notice, perPuzzle } from "../state/runs";
import { Plot, type Point } from "./Plot";
import { type Question, selection, SelectionOptions } from "./question";

/** A longer table is work for the command line. */
const MOST_RUNS = 2000;

interface Table {
  measure: string;
  rows: { params: Params; outcome: Outcome }[];
}

const verb = signal("count");
const typed = signal<Record<string, string>>({});
const table = perPuzzle<Table | null>(null);

/** Until something else is typed, the first parameter runs up to its value. */
function ranges(): [name: string, values: string][] {
  const params = reading.value?.params ?? [];
  return params.map(([name, value], index) => [name, typed.value[name] ?? (index === 0 ? `1..${value}` : "")]);
}

async function fill({ run, signal, onNews, begin }: Context): Promise<number> {
  const chosen = ranges().filter(([, values]) => values.trim());
  if (chosen.length === 0)
    throw new Failure({
      message: "no parameter has a range",
      help: "declare one, as in `param n = 8`, and give it values such as 1..10",
    });
  const [counts, which] = [verb.value === "count", selection()];
  const filled: Table = { measure: counts ? "count" : reading.value?.hasObjective ? "objective" : "result", rows: [] };
  const runs = await call("runs", { ranges: chosen }, { signal });
  if (runs.length > MOST_RUNS) throw new Failure({ message: `the page makes at most ${MOST_RUNS} runs` });
  for (const params of runs) {
    begin(`Running ${nameOf(params)}`);
    const outcome = await (counts
      ? count({ ...run, ...which, params }, { signal, onNews })
      : call("solve", { ...run, params }, { signal, onNews }));
    filled.rows.push({ params, outcome: { ...outcome, placement: undefined } });
    table.value = { ...filled };
  }
  return runs.length;
}

async function run(): Promise<void> {
  table.value = null;
  const runs = await ask({ label: "Running" }, fill);
  if (runs !== undefined) notice.value = { tone: "good", headline: counted(runs, "run") };
}

const nameOf = (params: Params): string => params.map((param) => param.join(" = ")).join(", ");

/** The last parameter that moves runs along the axis, and the others tell the lines apart. */
function plotOf({ measure, rows }: Table): VNode | null {
  const first = rows[0]?.params ?? [];
  const axis = first.findLast(([, value], index) => rows.some(({ params }) => params[index]?.[1] !== value))?.[0];
  const points = rows.flatMap(({ params, outcome }): Point[] => {
    const [x, y] = [Number(params.find(([name]) => name === axis)?.[1]), Number(brief(outcome))];
    return Number.isFinite(x + y) ? [{ x, y, line: nameOf(params.filter(([name]) => name !== axis)) }] : [];
  });
  return axis && points.length > 1 ? <Plot points={points} across={axis} up={measure} /> : null;
}

function Results(): VNode | null {
  if (!table.value) return null;
  const { measure, rows } = table.value;
  const headers = [...(rows[0]?.params ?? []).map(([name]) => name), measure];
  const cells = ({ params, outcome }: Table["rows"][number]): string[] => [
    ...params.map(([, value]) => value),
    brief(outcome),
  ];
  const saveTable = (): void =>
    download("range.csv", ...[headers, ...rows.map(cells)].map((line) => `${line.join()}\n`));
  return (
    <>
      {plotOf(table.value)}
      <div class="scroller" tabindex={0}>
        <table aria-label="Range">
          <thead>
            <tr>
              {[...headers, "time"].map((header, index) => (
                <th key={index}>{header}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, line) => (
              <tr key={line}>
                {cells(row).map((cell, index) => (
                  <td key={index}>{cell}</td>
                ))}
                <td class="faint">{duration(row.outcome.seconds)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <button class="quiet" onClick={saveTable}>
        <Icon name="download" /> CSV
      </button>
    </>
  );
}

function Options(): VNode {
  return (
    <>
      <Choice label="Ask" value={verb} options={["count", "solve"]} />
      {ranges().map(([name, values]) => (
        <Field key={name} label={`${name} in`}>
          <input
            type="text"
            value={values}
            placeholder="as set"
            onInput={(event) => (typed.value = { ...typed.value, [name]: event.currentTarget.value })}
          />
        </Field>
      ))}
      {verb.value === "count" && <SelectionOptions />}
    </>
  );
}

export const range: Question = {
  name: "Range",
  hint: "Make a table and a plot, over values such as 4..12 or 4,6,8.",
  run,
  Options,
  Results,
};
