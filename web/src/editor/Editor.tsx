// The text of the puzzle, with a field for each parameter and whatever is wrong with it.

import { setDiagnostics } from "@codemirror/lint";
import { computed, effect } from "@preact/signals";
import type { VNode } from "preact";

import { conflict } from "../ask/explain";
import type { Fault } from "../engine/protocol";
import { Field } from "../page/controls";
import { about, isRead, picture, problem, reading } from "../state/picture";
import { change, editor, languageSlot, text } from "../state/work";
import { language, type Names } from "./language";
import { markOf, markOfStatement } from "./marks";
import { setParam } from "./rewriting";

const error = computed(() => (problem.value?.text === text.value ? problem.value : null));
const warnings = computed(() => (isRead.value ? reading.value?.warnings : null) ?? []);
const broken = computed(() => (isRead.value ? picture.value?.verdict?.broken : null) ?? []);

// As JSON, so that the language is made again only when a name changes.
const names = computed(() => {
  const { kinds = [], params = [] } = reading.value ?? {};
  return JSON.stringify({ kinds: kinds.map((kind) => kind.name), params: params.map(([name]) => name) });
});

// The editor takes no change while it tells of one, hence the microtasks.
effect(() => {
  if (!about.value) return;
  const effects = languageSlot.reconfigure(language(about.value.vocabulary, JSON.parse(names.value) as Names));
  queueMicrotask(() => editor.dispatch({ effects }));
});

effect(() => {
  const { doc } = editor.state;
  const marks = [
    ...(error.value ? markOf(doc, error.value, "error") : []),
    ...warnings.value.flatMap((warning) => markOf(doc, warning, "warning")),
    ...broken.value.flatMap((breach) => markOfStatement(doc, breach, "the placement breaks this")),
    ...conflict.value.flatMap((culprit) => markOfStatement(doc, culprit, "this is part of the conflict")),
  ];
  queueMicrotask(() => editor.state.doc === doc && editor.dispatch(setDiagnostics(editor.state, marks)));
});

function Param({ name, value }: { name: string; value: string }): VNode {
  function set(field: HTMLInputElement): void {
    if (/^-?\d+$/.test(field.value)) change({ text: setParam(text.value, name, field.value) });
  }
  // While it is typed in, the field is ahead of the reading.
  const follow = (field: HTMLInputElement | null): void => {
    if (field && field !== document.activeElement) field.value = value;
  };
  return (
    <Field label={name}>
      <input
        type="number"
        ref={follow}
        onInput={(event) => set(event.currentTarget)}
        onBlur={(event) => follow(event.currentTarget)}
      />
    </Field>
  );
}

function Complaint({ fault, tone }: { fault: Fault; tone: string }): VNode {
  return (
    <p class={`complaint ${tone}`}>
      {fault.line && <b>Line {fault.line}: </b>}
      {fault.message}
      {fault.help && <small>{fault.help}</small>}
    </p>
  );
}

const mount = (parent: HTMLElement | null): void => parent?.append(editor.dom);

export function Editor(): VNode {
  return (
    <section class="card editor" aria-label="Rules">
      <header>
        <h2>Rules</h2>
        <div class="row" role="group" aria-label="Parameters">
          {reading.value?.params.map(([name, value]) => (
            <Param key={name} name={name} value={value} />
          ))}
        </div>
      </header>
      <div ref={mount} />
      <div class="complaints" aria-live="polite">
        {error.value && <Complaint fault={error.value} tone="bad" />}
        {warnings.value.map((warning, index) => (
          <Complaint key={index} fault={warning} tone="open" />
        ))}
      </div>
    </section>
  );
}
