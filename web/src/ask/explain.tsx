import type { VNode } from "preact";

import { call } from "../engine/client";
import type { Outcome } from "../engine/protocol";
import { noticeOf } from "../page/wording";
import { ask, notice, perPuzzle, show } from "../state/runs";
import type { Question } from "./question";

export const conflict = perPuzzle<NonNullable<Outcome["conflict"]>>([]);

async function run(): Promise<void> {
  const outcome = await ask({ label: "Looking for a conflict" }, ({ run, signal }) => call("explain", run, { signal }));
  if (!outcome) return;
  notice.value = noticeOf(outcome);
  conflict.value = outcome.conflict ?? [];
  if (outcome.placement) show(outcome.placement);
}

function Results(): VNode | null {
  if (conflict.value.length === 0) return null;
  return (
    <>
      <p>
        {conflict.value.length === 1
          ? "This statement cannot hold:"
          : "These statements conflict, and each is needed for that:"}
      </p>
      <ul class="citations" aria-label="Conflict">
        {conflict.value.map(({ statement, line, parts }, index) => (
          <li key={index}>
            <code>{statement || "the drawn pieces"}</code>
            <small>{[`line ${line}`, ...parts].join(", ")}</small>
          </li>
        ))}
      </ul>
    </>
  );
}

export const explain: Question = {
  name: "Explain",
  hint: "If there is no solution, find the statements that are to blame.",
  run,
  Results,
};
