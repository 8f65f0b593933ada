import { signal } from "@preact/signals";

import { call } from "../engine/client";
import { Checkbox } from "../page/controls";
import { counted, noticeOf } from "../page/wording";
import { ask, notice, show } from "../state/runs";
import type { Question } from "./question";

const wanted = { counts: signal(false), spare: signal(false) };

async function run(): Promise<void> {
  const request = { counts: wanted.counts.value, spare: wanted.spare.value };
  const outcome = await ask({ label: "Deducing", fillsBoard: true }, ({ run, signal }) =>
    call("deduce", { ...run, ...request }, { signal }),
  );
  if (!outcome) return;
  const { forced, spare, count, status, svg } = outcome;
  const pieces = forced?.flatMap(({ piece, ...position }) => (piece === null ? [] : [{ ...position, piece }]));
  if (pieces && svg) show(pieces, svg);
  const said = noticeOf(outcome);
  const details = [
    status === "multiple" && count && counted(count, "solution"),
    status !== "unique" && forced && `${counted(forced.length, "cell")} forced`,
    spare && counted(spare.length, "spare clue"),
    said.detail,
  ];
  notice.value = { ...said, detail: details.filter(Boolean).join(" · ") };
}

export const deduce: Question = {
  name: "Deduce",
  hint: "Show what all solutions share, and which cells are still open.",
  run,
  Options: () => (
    <>
      <Checkbox label="Heat map" value={wanted.counts} />
      <Checkbox label="Spare clues" value={wanted.spare} />
    </>
  ),
};
