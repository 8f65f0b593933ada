// The puzzle for another solver: its start on the page, and the whole as a download.

import { signal } from "@preact/signals";
import type { VNode } from "preact";

import { call } from "../engine/client";
import type { News, Verbs } from "../engine/protocol";
import { Checkbox, Choice, NumberField } from "../page/controls";
import { download } from "../page/downloads";
import { Icon } from "../page/Icon";
import { about, reading } from "../state/picture";
import { ask, perPuzzle } from "../state/runs";
import type { Question } from "./question";

/** A line of comment, in any of the formats. */
const COMMENT = /^(c\b|[*\\%])/;

type Settings = Pick<Verbs["export"][0], "format" | "annotate" | "bound">;

const format = signal("cnf");
const annotate = signal(true);
const bound = signal("");
const preview = perPuzzle<(Verbs["export"][1] & { settings: Settings }) | null>(null);

async function run(): Promise<void> {
  const settings = {
    format: format.value,
    annotate: annotate.value,
    bound: (reading.value?.hasObjective && bound.value) || undefined,
  };
  preview.value = null;
  const start = await ask({ label: "Exporting" }, ({ run, signal }) =>
    call("export", { ...run, ...settings, preview: true }, { signal }),
  );
  if (start) preview.value = { ...start, settings };
}

async function save(settings: Settings): Promise<void> {
  const parts: Blob[] = [];
  const onNews = (news: News): void => void (news.kind === "bytes" && parts.push(news.value));
  const ended = await ask({ label: "Exporting" }, ({ run, signal }) =>
    call("export", { ...run, ...settings, preview: false }, { signal, onNews }),
  );
  if (ended) download(`puzzle.${settings.format.replace(/-.*/, "")}`, ...parts);
}

function Results(): VNode | null {
  if (!preview.value) return null;
  const { text, isWhole, settings } = preview.value;
  const lines = text.split("\n").slice(0, -1);
  return (
    <>
      <pre class="scroller" tabindex={0} role="region" aria-label="Exported text">
        {lines.map((line) => (COMMENT.test(line) ? <span class="word-comment">{`${line}\n`}</span> : `${line}\n`))}
        {!isWhole && <em>The download has the rest.</em>}
      </pre>
      <button onClick={() => void save(settings)}>
        <Icon name="download" /> Download
      </button>
    </>
  );
}

function Options(): VNode {
  return (
    <>
      <Choice label="Format" value={format} options={about.value?.formats ?? []} />
      {reading.value?.hasObjective && <NumberField label="Bound" value={bound} hint="none" />}
      <Checkbox label="Annotate" value={annotate} />
    </>
  );
}

export const exporting: Question = {
  name: "Export",
  hint: "Read each statement’s clauses, or take them to another solver.",
  run,
  Options,
  Results,
};
