import * as counting from "../engine/counting";
import { noticeOf } from "../page/wording";
import { ask, notice } from "../state/runs";
import { type Question, selection, SelectionOptions } from "./question";

async function run(): Promise<void> {
  const outcome = await ask({ label: "Counting" }, (context) =>
    counting.count({ ...context.run, ...selection() }, context),
  );
  if (outcome) notice.value = noticeOf(outcome);
}

export const count: Question = {
  name: "Count",
  hint: "Count the solutions exactly. With an objective, only the best ones count.",
  run,
  Options: SelectionOptions,
};
