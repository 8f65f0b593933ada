// Keeps the library's reading of the text, and its picture of the board, up to date.

import { batch, computed, effect, signal } from "@preact/signals";

import { keyOf, squaresOf } from "../board/squares";
import { withoutRules } from "../editor/rewriting";
import { call, faultOf } from "../engine/client";
import type { About, Drawing, Fault, Outcome, Piece, Reading } from "../engine/protocol";
import { found } from "./runs";
import { text, trial } from "./work";

/** Work that is out of date may finish, which saves starting a worker, unless it takes longer than this. */
const PATIENCE_MILLISECONDS = 500;

interface Read extends Reading {
  text: string;
  /** The text, or if it has a fault, the part that sets the board up. */
  understood: string;
  fault: Fault | null;
}

export const about = signal<About | null>(null);
/** Of the last text that had a board. */
export const reading = signal<Read | null>(null);
export const picture = signal<{ svg: string; drawing: Drawing; verdict: Outcome | null } | null>(null);
/** What is wrong with the text, or why it has no picture. */
export const problem = signal<(Fault & { text: string }) | null>(null);
export const isRefreshing = signal(false);
export const showsAttacks = signal(false);

export const isRead = computed(() => reading.value?.text === text.value);
export const squares = computed(() => (reading.value ? squaresOf(reading.value) : []));

// If the module does not load, reading the text says so.
call("about", {}).then(
  (answer) => (about.value = answer),
  () => undefined,
);

/** The pieces on the board of `read`, with no regard to how far the picture has come. */
export function piecesOn(read: Reading): Piece[] {
  if (found.value) return found.value.pieces;
  const free = new Set(read.tiles.filter((tile) => tile.terrain === "cell").map((tile) => keyOf(tile.position)));
  // A square takes the first piece that asks for it.
  const fits = (piece: Piece): boolean =>
    read.kinds.some(({ name }) => name === piece.piece) && free.delete(keyOf(piece));
  return read.tiles.length === 0 ? read.givens : [...read.givens, ...(trial.value ?? [])].filter(fits);
}

/** A rule may be at fault only because the board lacks regions or numbers, so that board must still take clicks. */
async function readText(text: string, signal: AbortSignal): Promise<Read> {
  try {
    return { ...(await call("read", { text }, { signal })), text, understood: text, fault: null };
  } catch (error) {
    const understood = withoutRules(text);
    const setup = await call("read", { text: understood }, { signal }).catch(() => Promise.reject(error as Error));
    return { ...setup, warnings: [], text, understood, fault: faultOf(error) };
  }
}

async function refresh(signal: AbortSignal): Promise<void> {
  const wanted = text.value;
  try {
    const read = (isRead.value && reading.value) || (await readText(wanted, signal));
    if (wanted !== text.value) return;
    const [pieces, svg] = [piecesOn(read), found.value?.svg];
    const verify = !read.fault && Boolean(trial.value?.length);
    const drawing = { text: read.understood, pieces, verify, attacks: showsAttacks.value };
    const drawn = svg ? { svg, verdict: null } : await call("draw", drawing, { signal });
    batch(() => {
      reading.value = read;
      picture.value = { ...drawn, drawing };
      problem.value = read.fault && { ...read.fault, text: wanted };
    });
  } catch (error) {
    if (!signal.aborted) problem.value = { ...faultOf(error), text: wanted };
  }
}

let current = new AbortController();
let isStale = false;
let refreshed = Promise.resolve();

/** Resolves once the reading and the picture have caught up. */
export const settled = (): Promise<void> => refreshed;

async function catchUp(): Promise<void> {
  // Out of the effect, and after all changes of this moment.
  await Promise.resolve();
  while (isStale) {
    isStale = false;
    current = new AbortController();
    await refresh(current.signal);
  }
  isRefreshing.value = false;
}

effect(() => {
  void [text.value, trial.value, found.value, showsAttacks.value];
  isStale = true;
  if (isRefreshing.peek()) return;
  isRefreshing.value = true;
  refreshed = catchUp();
});

text.subscribe(() => {
  const outdated = current;
  setTimeout(() => outdated.abort(), PATIENCE_MILLISECONDS);
});
