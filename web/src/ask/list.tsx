// Steps through the solutions. A run on one thread repeats exactly, so a longer list starts with the shorter one.

import type { VNode } from "preact";

import { call } from "../engine/client";
import type { News, Piece, Run } from "../engine/protocol";
import { Icon } from "../page/Icon";
import { noticeOf } from "../page/wording";
import { activity, ask, notice, perPuzzle, show } from "../state/runs";
import { type Question, selection, SelectionOptions } from "./question";

/** More than most people step through, and found in a moment. */
const FIRST_LIMIT = 100;

interface List {
  selection: Partial<Run>;
  boards: Piece[][];
  index: number;
  isWhole: boolean;
}

const listed = perPuzzle<List | null>(null);

function goTo(index: number): void {
  const pieces = listed.value?.boards[index];
  if (!listed.value || !pieces) return;
  listed.value = { ...listed.value, index };
  show(pieces);
}

/** Lists further, and shows the first board that is new. */
async function extend({ selection, boards }: List): Promise<void> {
  const known = boards.length;
  let seen = 0;
  function receive(news: News): void {
    if (news.kind !== "board" || !listed.value || ++seen <= known) return;
    listed.value = { ...listed.value, boards: [...listed.value.boards, news.value.placement ?? []] };
    if (seen === known + 1) goTo(known);
  }
  const outcome = await ask({ label: "Listing", fillsBoard: true }, ({ run, signal }) =>
    call("list", { ...run, ...selection, limit: FIRST_LIMIT + 2 * known }, { signal, onNews: receive }),
  );
  if (!outcome || !listed.value) return;
  notice.value = noticeOf(outcome);
  listed.value = { ...listed.value, isWhole: outcome.status === "counted" };
}

function run(): Promise<void> {
  listed.value = { selection: selection(), boards: [], index: 0, isWhole: false };
  return extend(listed.value);
}

function Results(): VNode | null {
  const shown = listed.value;
  if (!shown?.boards.length) return null;
  const { boards, index, isWhole } = shown;
  const isLast = index === boards.length - 1;
  return (
    <div class="row stepper">
      <button disabled={index === 0} onClick={() => goTo(index - 1)}>
        <Icon name="previous" /> Previous
      </button>
      <output aria-label="Solution">
        {index + 1} of {boards.length}
        {!isWhole && " so far"}
      </output>
      <button
        disabled={isLast && isWhole}
        onClick={() => (isLast ? activity.value || void extend(shown) : goTo(index + 1))}
      >
        Next <Icon name="next" />
      </button>
    </div>
  );
}

export const list: Question = {
  name: "List",
  hint: "Step through the solutions, one by one.",
  run,
  Options: SelectionOptions,
  Results,
};
