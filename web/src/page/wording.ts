// Results in words.

import type { Fault, Outcome } from "../engine/protocol";

export interface Notice {
  /** `open` is for what is not settled. */
  tone: "good" | "bad" | "open";
  headline: string;
  detail?: string;
}

const sentence = (words: string): string => words.charAt(0).toUpperCase() + words.slice(1);

export function duration(seconds: number): string {
  return seconds < 1 ? `${(1000 * seconds).toFixed(1)} ms` : `${seconds.toFixed(2)} s`;
}

export function counted(count: string | number, one: string, many = `${one}s`): string {
  return `${BigInt(count).toLocaleString("en")} ${String(count) === "1" ? one : many}`;
}

export function noticeOfFault({ message, help }: Fault): Notice {
  return { tone: "bad", headline: sentence(message), detail: help ?? undefined };
}

export function noticeOf(outcome: Outcome & { workers?: number }): Notice {
  const { status, objective, bound, reason, engine, seconds, workers = 1 } = outcome;
  const details = [
    status === "feasible" && bound && `bound ${bound}`,
    status !== "feasible" && status !== "optimal" && objective && `objective ${objective}`,
    reason,
    engine && `engine ${engine}`,
    workers > 1 && `${workers} workers`,
    duration(seconds),
  ];
  return { ...gist(outcome), detail: details.filter(Boolean).join(" · ") };
}

function gist({ status, objective, count = "0", countsClasses }: Outcome): Notice {
  const solution = objective === null ? "solution" : "best solution";
  const solutions = countsClasses ? `${counted(count, "class", "classes")} of ${solution}s` : counted(count, solution);
  const notices: Record<string, Notice> = {
    solved: { tone: "good", headline: "Solved" },
    optimal: { tone: "good", headline: `Best possible: ${objective}` },
    counted: { tone: "good", headline: solutions },
    at_least: { tone: "good", headline: `At least ${solutions}` },
    unique: { tone: "good", headline: "Exactly one solution" },
    multiple: { tone: "good", headline: "More than one solution" },
    infeasible: { tone: "bad", headline: "No solution" },
    feasible: { tone: "open", headline: `Best so far: ${objective}` },
    unknown: { tone: "open", headline: "Not settled" },
  };
  return notices[status] ?? { tone: "bad", headline: sentence(status.replaceAll("_", " ")) };
}

/** A result in a table. Only what is proved stands there as a bare number. */
export function brief({ status, count, objective }: Outcome): string {
  if (status === "counted" && count !== undefined) return count;
  if (status === "optimal" && objective !== null) return objective;
  return status === "feasible" ? `${objective} (not proved)` : status.replaceAll("_", " ");
}
