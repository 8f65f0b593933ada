// One solution, the best if there is an objective. Every puzzle gets a short try without being asked.

import { effect, untracked } from "@preact/signals";

import { call } from "../engine/client";
import type { News } from "../engine/protocol";
import { noticeOf } from "../page/wording";
import { isRead, reading } from "../state/picture";
import { activity, ask, found, notice, show } from "../state/runs";
import { trial } from "../state/work";
import type { Question } from "./question";

/** A link should not keep a phone busy for longer than this. */
const UNASKED_SECONDS = 2;

async function run(seconds?: number): Promise<void> {
  const outcome = await ask({ label: "Solving", fillsBoard: true }, ({ run, signal, onNews }) => {
    const listen = (news: News): void => {
      if (news.kind === "board") show(news.value.placement ?? []);
      onNews(news);
    };
    return call("solve", { ...run, seconds }, { signal, onNews: listen });
  });
  if (!outcome) return;
  notice.value = noticeOf(outcome);
  if (outcome.placement) show(outcome.placement);
}

effect(() => {
  if (!isRead.value || reading.value?.fault || trial.value) return;
  untracked(() => {
    if (!activity.value && !notice.value && !found.value) void run(UNASKED_SECONDS);
  });
});

export const solve: Question = {
  name: "Solve",
  hint: "Find a solution, or the best one. Stopping keeps the best board so far.",
  run: () => run(),
};
