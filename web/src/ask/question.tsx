// What every question has, and the options that several share.

import { signal } from "@preact/signals";
import type { VNode } from "preact";

import type { Run } from "../engine/protocol";
import { Checkbox } from "../page/controls";
import { reading } from "../state/picture";

export interface Question {
  /** On its tab and its button. */
  name: string;
  hint: string;
  run: () => Promise<void>;
  Options?: () => VNode | null;
  Results?: () => VNode | null;
}

const upToSymmetry = signal(false);
const swapColours = signal(false);

function hasColours(): boolean {
  const coloured = reading.value?.kinds.filter(({ name }) => name.includes(" ")) ?? [];
  return new Set(coloured.map(({ name }) => name.split(" ")[0])).size > 1;
}

/** Which solutions are taken as one. */
export function selection(): Partial<Run> {
  return { upToSymmetry: upToSymmetry.value, swapColours: swapColours.value && hasColours() };
}

export function SelectionOptions(): VNode {
  return (
    <>
      <Checkbox label="Up to symmetry" value={upToSymmetry} />
      {hasColours() && <Checkbox label="Up to colour" value={swapColours} />}
    </>
  );
}
