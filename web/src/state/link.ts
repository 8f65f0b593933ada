// A puzzle in the page's address. People keep these links, so whatever this file has read it must go on reading.
//
// `#puzzle=TEXT&pieces=queen:1.2,3.4;king:2.2` has the text, and any placement by hand as rows and columns.

import { keyOf } from "../board/squares";
import type { Piece } from "../engine/protocol";

/** All that a user has made. */
export interface Work {
  text: string;
  /** The placement by hand, or `null` if the engines fill the board. */
  trial: Piece[] | null;
}

export function toFragment({ text, trial }: Work): string {
  const fields = new URLSearchParams({ puzzle: text });
  if (trial) {
    const kinds = [...new Set(trial.map((piece) => piece.piece))];
    const squares = (kind: string): string[] => trial.filter((piece) => piece.piece === kind).map(keyOf);
    fields.set("pieces", kinds.map((kind) => `${kind}:${squares(kind).join()}`).join(";"));
  }
  // Chat programs would take these for emphasis, or for the end of a sentence.
  return `#${fields.toString().replaceAll("*", "%2A").replace(/\.$/, "%2E")}`;
}

export function fromFragment(fragment: string): Work | null {
  const fields = new URLSearchParams(fragment.slice(1));
  const text = fields.get("puzzle");
  return text === null ? null : { text, trial: fields.get("pieces")?.split(";").flatMap(piecesOf) ?? null };
}

function piecesOf(group: string): Piece[] {
  const [piece = "", squares = ""] = group.split(":");
  return squares.split(",").flatMap((square) => {
    const [col, row, layer] = square.split(".").map(Number).reverse();
    return col && row ? [{ piece, row, col, ...(layer ? { layer } : {}) }] : [];
  });
}
