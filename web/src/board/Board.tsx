// The board with its tools, the verdict on a placement by hand, and pictures to keep.

import type { VNode } from "preact";

import { call } from "../engine/client";
import type { Outcome } from "../engine/protocol";
import { Banner } from "../page/Banner";
import { Checkbox, NumberField, Segments } from "../page/controls";
import { download, toPng } from "../page/downloads";
import { Icon } from "../page/Icon";
import { counted } from "../page/wording";
import { picture, reading, showsAttacks } from "../state/picture";
import { change } from "../state/work";
import { Surface } from "./Surface";
import { HINTS, isAddress, kind, number, region, regions, type Tool, tool, wantedKind } from "./tools";

/** The picture marks all of them. */
const MOST_REASONS = 2;

function hint(): string {
  if (reading.value?.tiles.length === 0) return "This board is too large to point at.";
  if (isAddress.value && tool.value !== "Try") return "A puzzle that is given by its address cannot be changed.";
  return HINTS[tool.value];
}

function ToolOptions(): VNode | null {
  const kinds = reading.value?.kinds.map(({ name }) => name) ?? [];
  switch (tool.value) {
    case "Try":
    case "Given":
      if (kinds.length < 2) return null;
      return (
        <Segments
          kind="chips"
          label="Piece"
          options={kinds}
          chosen={kind.value?.name ?? ""}
          onChoose={(name) => (wantedKind.value = name)}
        />
      );
    case "Region":
      return (
        <Segments
          kind="chips"
          label="Label"
          options={regions.value}
          chosen={region.value}
          onChoose={(label) => (region.value = label)}
        />
      );
    case "Number":
      return <NumberField label="Value" value={number} />;
    default:
      return null;
  }
}

function Verdict({ broken = [], objective }: Outcome): VNode {
  if (broken.length === 0)
    return (
      <Banner
        tone="good"
        headline="Your placement keeps every rule"
        detail={objective ? `objective ${objective}` : undefined}
      />
    );
  return (
    <>
      <Banner tone="bad" headline={`Your placement breaks ${counted(broken.length, "rule")}`} />
      <ul class="citations">
        {broken.map(({ statement, reasons }, index) => (
          <li key={index}>
            {statement && <code>{statement}</code>}
            <small>
              {reasons.slice(0, MOST_REASONS).join("; ")}
              {reasons.length > MOST_REASONS && "; and more"}
            </small>
          </li>
        ))}
      </ul>
    </>
  );
}

const PICTURES: Record<string, (shown: NonNullable<typeof picture.value>) => Promise<void>> = {
  SVG: ({ svg }) => Promise.resolve(download("board.svg", svg)),
  PNG: async ({ svg }) => download("board.png", await toPng(svg)),
  Print: async ({ drawing }) => download("board-print.svg", (await call("draw", { ...drawing, print: true })).svg),
};

export function Board(): VNode {
  const shown = picture.value;
  return (
    <section class="card board" aria-label="Board">
      <Segments
        kind="tabs"
        label="Tool"
        options={Object.keys(HINTS)}
        chosen={tool.value}
        onChoose={(name) => (tool.value = name as Tool)}
      />
      <div class="row tool-options">
        <p class="hint">{hint()}</p>
        <ToolOptions />
      </div>
      <Surface />
      <div class="verdict" aria-live="polite">
        {shown?.verdict && <Verdict {...shown.verdict} />}
      </div>
      <footer class="row">
        <button class="quiet" onClick={() => change({ trial: [] })}>
          Clear
        </button>
        <Checkbox label="Show attacks" value={showsAttacks} />
        <span class="row downloads" role="group" aria-label="Download the picture">
          {Object.entries(PICTURES).map(([name, save]) => (
            <button key={name} class="quiet" disabled={!shown} onClick={() => shown && void save(shown)}>
              <Icon name="download" /> {name}
            </button>
          ))}
        </span>
      </footer>
    </section>
  );
}
