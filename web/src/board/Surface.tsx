// The renderer's picture, under a layer of its own outlines that takes the pointer and the keys.

import { computed, signal } from "@preact/signals";
import type { VNode } from "preact";

import { isRead, picture, problem, squares } from "../state/picture";
import { keyOf, type Square } from "./squares";
import { apply, number, paints, type Stroke, tool } from "./tools";

const ARROWS: Record<string, Point | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** For an arrow key, a step sideways counts as so many steps ahead. */
const SIDEWAYS_COST = 2;

type Point = [x: number, y: number];

// The renderer escapes all of a puzzle's text, and the page's policy would let no script in it run.
const drawn = computed(
  () => picture.value && new DOMParser().parseFromString(picture.value.svg, "image/svg+xml").documentElement,
);

const cursorKey = signal("");
const cursor = computed(
  () => squares.value.find(({ position }) => keyOf(position) === cursorKey.value) ?? squares.value[0],
);
let stroke: Stroke | null = null;
/** The digits typed since the cursor last moved. */
let digits = "";

function centre({ outline }: Square): Point {
  const mean = (axis: 0 | 1): number => outline.reduce((sum, corner) => sum + corner[axis], 0) / outline.length;
  return [mean(0), mean(1)];
}

/** The nearest square that way in the picture, which serves a board of any shape. */
function neighbour(from: Square, [right, down]: Point): Square {
  const [x, y] = centre(from);
  let best = { square: from, cost: Infinity };
  for (const square of squares.value) {
    const [otherX, otherY] = centre(square);
    const ahead = (otherX - x) * right + (otherY - y) * down;
    const aside = Math.abs((otherX - x) * down + (otherY - y) * right);
    const cost = ahead + SIDEWAYS_COST * aside;
    if (ahead > aside && cost < best.cost) best = { square, cost };
  }
  return best.square;
}

function moveCursor(key: string): void {
  cursorKey.value = key;
  digits = "";
}

function onKeyDown(event: KeyboardEvent): void {
  if (!cursor.value || event.ctrlKey || event.metaKey || event.altKey) return;
  const [key, arrow] = [keyOf(cursor.value.position), ARROWS[event.key]];
  if (arrow) {
    moveCursor(keyOf(neighbour(cursor.value, arrow).position));
  } else if (event.key === "Enter" || event.key === " ") {
    apply(key, {});
  } else if (event.key === "Delete" || event.key === "Backspace") {
    digits = "";
    apply(key, { erases: true });
  } else if (/^\d$/.test(event.key) && tool.value === "Number") {
    number.value = digits += event.key;
    apply(key, { erases: false });
  } else {
    return;
  }
  event.preventDefault();
}

function keyUnder({ clientX, clientY }: MouseEvent): string | undefined {
  return document.elementFromPoint(clientX, clientY)?.getAttribute("data-key") ?? undefined;
}

function press(event: MouseEvent, own: Stroke): void {
  const key = keyUnder(event);
  if (key === undefined) return;
  moveCursor(key);
  apply(key, own);
}

function onPointerDown(event: PointerEvent): void {
  stroke = paints.value && event.button === 0 ? {} : null;
  if (stroke) press(event, stroke);
}

function onPointerMove(event: PointerEvent): void {
  if (event.buttons === 0) stroke = null;
  if (stroke && keyUnder(event) !== cursorKey.value) press(event, stroke);
}

function describe(square: Square): string {
  const piece = picture.value?.drawing.pieces.find((piece) => keyOf(piece) === keyOf(square.position))?.piece;
  const { name, terrain, given, number, region } = square;
  const parts = [
    name,
    terrain === "cell" ? (piece ?? "empty") : terrain,
    given && "given",
    number,
    region && `region ${region}`,
  ];
  return parts.filter(Boolean).join(", ");
}

const outlines = computed(() =>
  squares.value.map((square) => (
    <polygon
      key={square.name}
      data-key={keyOf(square.position)}
      data-name={square.name}
      class={square.given ? "given" : undefined}
      points={square.outline.join(" ")}
    />
  )),
);

/** An unfinished placement breaks rules all over the board, so empty cells get only a dot. */
function Breaches(): VNode {
  const { verdict, drawing } = picture.value ?? {};
  const broken = new Set(verdict?.broken?.flatMap((breach) => breach.squares.map(keyOf)));
  const occupied = new Set(drawing?.pieces.map(keyOf));
  const mark = ({ position, outline, number }: Square): VNode | false => {
    const key = keyOf(position);
    const isFilled = occupied.has(key) || number !== null;
    return broken.has(key) && <polygon key={key} class={isFilled ? "culprit" : "lacking"} points={outline.join(" ")} />;
  };
  return <g class="breaches">{squares.value.map(mark)}</g>;
}

function Cursor(): VNode | null {
  return cursor.value ? <polygon class="cursor" points={cursor.value.outline.join(" ")} /> : null;
}

function Caption(): VNode {
  return (
    <p class="unseen" aria-live="polite">
      {cursor.value && describe(cursor.value)}
    </p>
  );
}

export function Surface(): VNode {
  const svg = drawn.value;
  if (!svg) return <div class="surface waiting">{problem.value ? "No board yet" : "Loading the solver…"}</div>;
  return (
    <div class={`surface ${problem.value && !isRead.value ? "stale" : ""}`}>
      <div class="picture" ref={(parent) => parent?.replaceChildren(svg)} />
      <svg
        class={`outlines ${paints.value ? "paints" : ""}`}
        viewBox={svg.getAttribute("viewBox") ?? ""}
        role="application"
        aria-label="Board. The arrow keys move, Enter uses the tool, and Delete takes away."
        tabindex={0}
        onKeyDown={onKeyDown}
        onPointerDown={onPointerDown}
        onPointerMove={onPointerMove}
        onClick={(event) => paints.value || press(event, {})}
      >
        <g>{outlines.value}</g>
        <Breaches />
        <Cursor />
      </svg>
      <Caption />
    </div>
  );
}
