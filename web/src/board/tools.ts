// What a click on the board does. `Try` moves pieces by hand; the other tools change the puzzle's text.

import { computed, signal } from "@preact/signals";

import { isRead, piecesOn, reading, settled, squares } from "../state/picture";
import { change, text } from "../state/work";
import { keyOf, type Square, withSquare } from "./squares";

export const HINTS = {
  Try: "Place pieces, and see what they break.",
  Given: "Fix a piece as part of the puzzle.",
  Hole: "No piece stands in a hole, but riders cross it.",
  Wall: "No piece stands on a wall, and riders stop there.",
  Region: "Drag to paint a region.",
  Number: "Click to put the number on a square, or type digits on the board.",
};

export type Tool = keyof typeof HINTS;

export const tool = signal<Tool>("Try");
export const wantedKind = signal("");
export const region = signal("A");
export const number = signal("1");

export const kind = computed(() => {
  const kinds = reading.value?.kinds ?? [];
  return kinds.find(({ name }) => name === wantedKind.value) ?? kinds[0] ?? null;
});

/** Whether a drag with this tool paints, where otherwise it would scroll. */
export const paints = computed(() => ["Hole", "Wall", "Region"].includes(tool.value));

/** The text may be an address of puzz.link, which has no statements to change. */
export const isAddress = computed(() => /^\s*[^\s#]+\?\S+\s*$/.test(text.value));

/** The labels in use, the chosen one, and one more. */
export const regions = computed(() => {
  const labels = new Set([...squares.value.flatMap((square) => square.region ?? []), region.value]);
  const candidate = (index: number): string => (index < 26 ? String.fromCharCode(65 + index) : `R${index + 1}`);
  const fresh = Array.from({ length: labels.size + 1 }, (_, index) => candidate(index)).find(
    (label) => !labels.has(label),
  );
  return [...labels, ...(fresh ? [fresh] : [])].sort();
});

/** One press, with any drag. Its first square decides whether it puts things down or takes them away. */
export interface Stroke {
  erases?: boolean;
}

let pending = Promise.resolve();

/** Each change needs the reading of the one before, so they wait in line. */
export function apply(key: string, stroke: Stroke): void {
  const chosen = { tool: tool.value, given: kind.value, region: region.value, number: number.value };
  pending = pending.then(settled).then(() => {
    const square = squares.value.find(({ position }) => keyOf(position) === key);
    if (!square || !isRead.value) return;
    if (chosen.tool === "Try") return move(square, chosen.given?.name ?? "", stroke);
    if (isAddress.value) return;
    const [put, taken] = changesOf(chosen.tool, chosen, square);
    const has = (fields: Partial<Square>): boolean =>
      Object.entries(fields).every(([name, value]) => square[name as keyof Square] === value);
    stroke.erases ??= has(put);
    const fields = stroke.erases ? taken : put;
    if (!has(fields)) change({ text: withSquare(text.value, squares.value, square, { ...square, ...fields }) });
  });
}

type Chosen = Pick<Square, "given" | "region"> & { number: string };

/** The fields that a tool sets to put its thing on a square, and those that take it away. */
function changesOf(tool: Exclude<Tool, "Try">, chosen: Chosen, square: Square): [Partial<Square>, Partial<Square>] {
  switch (tool) {
    case "Given":
      // By name, since each reading makes its kinds anew.
      return [
        { terrain: "cell", given: reading.value?.kinds.find(({ name }) => name === chosen.given?.name) ?? null },
        { given: null },
      ];
    case "Hole":
      return [{ terrain: "hole", given: null }, square.terrain === "hole" ? { terrain: "cell" } : {}];
    case "Wall":
      return [{ terrain: "wall", given: null }, square.terrain === "wall" ? { terrain: "cell", number: null } : {}];
    case "Region":
      return [{ region: chosen.region }, { region: null }];
    case "Number":
      return [{ number: /^-?\d+$/.test(chosen.number) ? BigInt(chosen.number).toString() : null }, { number: null }];
  }
}

function move({ position, terrain, given }: Square, piece: string, stroke: Stroke): void {
  if (!reading.value || terrain !== "cell" || given) return;
  const givens = new Set(reading.value.givens.map(keyOf));
  const pieces = piecesOn(reading.value).filter((other) => !givens.has(keyOf(other)));
  const here = pieces.find((other) => keyOf(other) === keyOf(position));
  const others = pieces.filter((other) => other !== here);
  change({ trial: (stroke.erases ?? here?.piece === piece) ? others : [...others, { ...position, piece }] });
}
