// The user's work: the text and the placement by hand. Both live in the editor's state, so one undo serves both.

import { autocompletion } from "@codemirror/autocomplete";
import * as commands from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { Compartment, EditorState, StateEffect, StateField } from "@codemirror/state";
import { drawSelection, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { computed, signal } from "@preact/signals";

import opening from "../../../models/queens.puzzle?raw";
import { fromFragment, toFragment, type Work } from "./link";

const STORAGE_KEY = "peaceable";
/** Browsers refuse to change the address many times a second. */
const ADDRESS_DELAY_MILLISECONDS = 300;

const setTrial = StateEffect.define<Work["trial"]>();

const trialField = StateField.define<Work["trial"]>({
  create: () => null,
  update: (trial, { effects }) => effects.reduce((last, effect) => (effect.is(setTrial) ? effect.value : last), trial),
  toJSON: (trial) => trial,
  fromJSON: (trial: Work["trial"]) => trial,
});

/** Filled in once the library has given its words. */
export const languageSlot = new Compartment();

const extensions = [
  trialField,
  commands.history(),
  commands.invertedEffects.of(({ effects, startState }) =>
    effects.some((effect) => effect.is(setTrial)) ? [setTrial.of(startState.field(trialField))] : [],
  ),
  languageSlot.of([]),
  lineNumbers(),
  drawSelection(),
  bracketMatching(),
  // With nothing selected, Enter after a whole word still starts a new line.
  autocompletion({ selectOnOpen: false, icons: false }),
  // Mod-Enter runs the question.
  keymap.of([{ key: "Mod-Enter", run: () => true }, ...commands.defaultKeymap, ...commands.historyKeymap]),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({ "aria-label": "Puzzle" }),
  EditorView.updateListener.of((update) => {
    state.value = update.state;
    if (update.docChanged || update.state.field(trialField) !== update.startState.field(trialField)) changed();
  }),
];

const fields = { history: commands.historyField, trial: trialField };

function restored(): { state: EditorState; fragment?: string } {
  try {
    const saved = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "") as { state: unknown; fragment: string };
    return { ...saved, state: EditorState.fromJSON(saved.state, { extensions }, fields) };
  } catch {
    return { state: EditorState.create({ doc: opening, extensions }) };
  }
}

const saved = restored();
const state = signal(saved.state);

export const editor = new EditorView({ state: saved.state });
export const text = computed(() => state.value.doc.toString());
export const trial = computed(() => state.value.field(trialField));
export const canUndo = computed(() => commands.undoDepth(state.value) > 0);
export const canRedo = computed(() => commands.redoDepth(state.value) > 0);

export const undo = (): boolean => commands.undo(editor);
export const redo = (): boolean => commands.redo(editor);

/** Makes one step that can be undone. */
export function change(work: Partial<Work>): void {
  editor.dispatch({
    changes: work.text === undefined ? [] : difference(text.value, work.text),
    effects: work.trial === undefined || work.trial === trial.value ? [] : setTrial.of(work.trial),
    annotations: commands.isolateHistory.of("full"),
  });
}

/** Only the middle that differs, so that the cursor and the scroll stay where they are. */
function difference(old: string, fresh: string): { from: number; to: number; insert: string } {
  const shorter = Math.min(old.length, fresh.length);
  let [start, end] = [0, 0];
  while (start < shorter && old[start] === fresh[start]) start++;
  while (start + end < shorter && old.at(-1 - end) === fresh.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: fresh.slice(start, fresh.length - end) };
}

export function link(): string {
  return new URL(toFragment({ text: text.value, trial: trial.value }), location.href).href;
}

let addressTimer: ReturnType<typeof setTimeout> | undefined;

function changed(): void {
  save();
  clearTimeout(addressTimer);
  addressTimer = setTimeout(showLink, ADDRESS_DELAY_MILLISECONDS);
}

export function showLink(): void {
  history.replaceState(null, "", link());
  save();
}

/** With the address as it stands, so that a reload can tell an address that lags from a new link. */
function save(): void {
  try {
    localStorage.setItem(
      STORAGE_KEY,
      JSON.stringify({ state: editor.state.toJSON(fields) as unknown, fragment: location.hash }),
    );
  } catch {
    // Storage is full or forbidden. The address still holds the work.
  }
}

/** A link is one more step, so the work that it replaces is an undo away. */
function followLink(address: string): void {
  const work = fromFragment(new URL(address).hash);
  if (work) change(work);
}

if (location.hash !== saved.fragment) followLink(location.href);
// By the time of the event, `showLink` may have overwritten the address.
addEventListener("hashchange", ({ newURL }) => followLink(newURL));
