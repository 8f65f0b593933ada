// What lies on each position of a puzzle, and the text that says so after a change.

import { has, isDrawn, list, removeAll, setGrid, unlist } from "../editor/rewriting";
import type { Position, Reading, Tile } from "../engine/protocol";

export interface Square extends Tile {
  given: Reading["kinds"][number] | null;
}

export function keyOf({ layer, row, col }: Position): string {
  return (layer === undefined ? [row, col] : [layer, row, col]).join(".");
}

export function squaresOf({ tiles, givens, kinds }: Reading): Square[] {
  const given = new Map(givens.map((piece) => [keyOf(piece), kinds.find((kind) => kind.name === piece.piece)]));
  return tiles.map((tile) => ({ ...tile, given: given.get(keyOf(tile.position)) ?? null }));
}

/** The text in which `before`, one of `squares`, has become `after`. */
export function withSquare(text: string, squares: Square[], before: Square, after: Square): string {
  const all = squares.map((square) => (square === before ? after : square));
  const drawn = isDrawn(text);
  const [oldHead, newHead] = [headOf(before), headOf(after)];

  if (oldHead && oldHead !== newHead) {
    // An area such as `row 1` cannot lose one square, so it is spelt out. A drawn board says it all anyway.
    text = unlist(text, keywordOf(oldHead), before.name) ?? spellOut(text, keywordOf(oldHead), drawn ? [] : all);
  }
  if (newHead && oldHead !== newHead && !drawn) text = list(text, newHead, after.name);
  if (drawn && (oldHead !== newHead || before.number !== after.number)) {
    text = setGrid(text, "board", grid(all, boardEntry));
  }

  const numberEntry = (square: Square): string => (drawn && isNumberedWall(square) ? "." : (square.number ?? "."));
  if (before.number !== after.number && has(text, "numbers")) text = setGrid(text, "numbers", grid(all, numberEntry));
  else if (numberEntry(before) !== numberEntry(after)) text = setGrid(text, "numbers", grid(all, numberEntry));

  if (before.region === after.region) return text;
  const hasRegions = all.some((square) => square.region !== null);
  return hasRegions ? setGrid(text, "regions", grid(all, regionEntry)) : removeAll(text, "regions");
}

/** The start of the statement that would list this square. */
function headOf({ terrain, given }: Square): string | null {
  if (terrain !== "cell") return `${terrain}s`;
  return given && `place ${given.name} on`;
}

const keywordOf = (head: string): string => head.replace(/ .*/, "");

function spellOut(text: string, keyword: string, squares: Square[]): string {
  const lists = new Map<string, string[]>();
  for (const square of squares) {
    const head = headOf(square);
    if (head && keywordOf(head) === keyword) lists.set(head, [...(lists.get(head) ?? []), square.name]);
  }
  return [...lists].reduce((text, [head, names]) => list(text, head, names.join(", ")), removeAll(text, keyword));
}

function grid(squares: Square[], entry: (square: Square) => string): string[][][] {
  const layers: string[][][] = [];
  for (const square of squares) {
    const { layer = 1, row } = square.position;
    ((layers[layer - 1] ??= [])[row - 1] ??= []).push(entry(square));
  }
  return layers;
}

/** A drawn board cannot show a negative number. */
const isNumberedWall = ({ terrain, number }: Square): boolean => terrain === "wall" && /^\d/.test(number ?? "");

function boardEntry(square: Square): string {
  if (square.number !== null && isNumberedWall(square)) return square.number;
  return { wall: "#", hole: "*", cell: square.given?.letter ?? "." }[square.terrain];
}

function regionEntry({ region }: Square): string {
  if (region === null) return ".";
  return /[\s,;"]/.test(region) ? `"${region.replaceAll('"', '""')}"` : region;
}
