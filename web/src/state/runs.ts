// The one question that is being answered: its progress, and what it has found. An edit of the text ends it.

import { batch, effect, signal, type Signal } from "@preact/signals";

import { faultOf, type Listener } from "../engine/client";
import type { Integer, News, Piece, Run } from "../engine/protocol";
import { noticeOfFault, type Notice } from "../page/wording";
import { change, text, trial } from "./work";

/** A quarter of the device's memory, and at most 1.5 GB, so that a table can double within 32-bit addresses. */
const MEMORY_BYTES = 2 ** 30 * Math.min(((navigator as { deviceMemory?: number }).deviceMemory ?? 4) / 4, 1.5);

export interface Activity {
  label: string;
  /** Whether it puts boards on show. */
  fillsBoard?: boolean;
  share?: number;
  solutions?: number;
  best?: Integer | null;
  bound?: Integer | null;
}

/** A signal that goes back to `initial` whenever the text changes. */
export function perPuzzle<T>(initial: T): Signal<T> {
  const value = signal(initial);
  text.subscribe(() => (value.value = initial));
  return value;
}

export const activity = perPuzzle<Activity | null>(null);
export const notice = perPuzzle<Notice | null>(null);
/** The board that an engine has given. A deduction comes with a picture of its own. */
export const found = perPuzzle<{ pieces: Piece[]; svg?: string } | null>(null);

let running = new AbortController();
const REPLACED = new Error("replaced");

text.subscribe(() => running.abort(REPLACED));

// A move by hand takes the board over.
effect(() => {
  if (trial.value === null) return;
  if (activity.peek()?.fillsBoard) running.abort(REPLACED);
  if (found.peek()) notice.value = found.value = null;
});

export function show(pieces: Piece[], svg?: string): void {
  batch(() => {
    if (trial.value) change({ trial: null });
    found.value = { pieces, svg };
  });
}

export function stop(): void {
  running.abort();
}

export interface Context extends Required<Listener> {
  run: Run;
  /** Starts a further stage of the work, with no progress yet. */
  begin: (label: string) => void;
}

/** Starts a question in place of the running one. If it fails or is stopped, a notice says so in place of a result. */
export async function ask<T>(about: Activity, work: (context: Context) => Promise<T>): Promise<T | undefined> {
  running.abort(REPLACED);
  const own = (running = new AbortController());
  let latest = about;
  const begin = (label: string): void => void (activity.value = latest = { ...about, label });
  const onNews = (news: News): void => void (activity.value = latest = { ...latest, ...progressOf(news) });
  notice.value = null;
  begin(about.label);
  try {
    return await work({ run: { text: text.value, memory: MEMORY_BYTES }, signal: own.signal, onNews, begin });
  } catch (error) {
    if (!own.signal.aborted) notice.value = noticeOfFault(faultOf(error));
    else if (own.signal.reason !== REPLACED)
      notice.value = { tone: "open", headline: "Stopped", detail: detailOf(latest) };
    return undefined;
  } finally {
    if (running === own) activity.value = null;
  }
}

function progressOf(news: News): Partial<Activity> {
  switch (news.kind) {
    case "share":
      return { share: news.value };
    case "found":
      return { solutions: news.value };
    case "bounds":
      return news.value;
    case "board":
      return { best: news.value.objective };
    case "bytes":
      return {};
  }
}

export function detailOf({ best, bound, solutions, share }: Activity): string {
  const parts = [
    best && `best so far ${best}`,
    bound && `bound ${bound}`,
    solutions && `${solutions.toLocaleString("en")} found`,
    share !== undefined && `${Math.floor(100 * share)}% done`,
  ];
  return parts.filter(Boolean).join(" · ");
}
