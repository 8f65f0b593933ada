// Form controls that are tied to a signal.

import type { Signal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";

interface Labelled<T> {
  label: string;
  value: Signal<T>;
}

export function Checkbox({ label, value }: Labelled<boolean>): VNode {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={value.value} onChange={(event) => (value.value = event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function Field({ label, children }: { label: string; children: ComponentChildren }): VNode {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

/** The signal has the text as it is typed, which may be empty. */
export function NumberField({ label, value, min, hint }: Labelled<string> & { min?: number; hint?: string }): VNode {
  return (
    <Field label={label}>
      <input
        type="number"
        min={min}
        placeholder={hint}
        value={value.value}
        onInput={(event) => (value.value = event.currentTarget.value)}
      />
    </Field>
  );
}

export function Choice({ label, value, options }: Labelled<string> & { options: string[] }): VNode {
  return (
    <Field label={label}>
      <select value={value.value} onChange={(event) => (value.value = event.currentTarget.value)}>
        {options.map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </Field>
  );
}

interface SegmentsProps {
  label: string;
  options: string[];
  chosen: string;
  onChoose: (option: string) => void;
  kind: "tabs" | "chips";
}

/** Radio buttons in a row, which the arrow keys move along. */
export function Segments({ label, options, chosen, onChoose, kind }: SegmentsProps): VNode {
  return (
    <div class={`segments ${kind}`} role="radiogroup" aria-label={label}>
      {options.map((option) => (
        <label key={option}>
          <input type="radio" name={label} checked={option === chosen} onChange={() => onChoose(option)} />
          {option}
        </label>
      ))}
    </div>
  );
}
