// Highlighting and completion. The words come from the library, and the names from the puzzle.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import {
  HighlightStyle,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
  syntaxTree,
} from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

import type { About } from "../engine/protocol";
import { GRID_END, GRID_START } from "./statements";

const WORD = /[\p{L}_][\p{L}\d_]*/u;

const colours = HighlightStyle.define([
  { tag: tags.comment, class: "word-comment" },
  { tag: tags.definitionKeyword, class: "word-statement" },
  { tag: tags.keyword, class: "word-keyword" },
  { tag: tags.typeName, class: "word-piece" },
  { tag: [tags.number, tags.variableName], class: "word-number" },
  { tag: tags.string, class: "word-grid" },
]);

export interface Names {
  kinds: string[];
  params: string[];
}

export function language(vocabulary: About["vocabulary"], { kinds, params }: Names): Extension {
  const own = kinds.map((kind) => kind.replace(/.* /, "")).flatMap((name) => [name, plural(name)]);
  const groups = [
    { words: vocabulary.keywords, token: "keyword", boost: 0 },
    { words: vocabulary.statements, token: "definitionKeyword", boost: 1 },
    { words: [...vocabulary.pieces, ...vocabulary.colours], token: "typeName", boost: 0 },
    { words: own, token: "typeName", boost: 2 },
    { words: params, token: "variableName", boost: 2 },
  ];
  // Later groups win, as a puzzle's own names do over words that the language has gained.
  const known = new Map(
    groups.flatMap((group) => group.words.map((label) => [label.toLowerCase(), { label, ...group }])),
  );
  const options = [...known.values()].map(({ label, boost }): Completion => ({ label, boost }));

  function token(stream: StringStream, state: { isInGrid: boolean }): string | null {
    if (state.isInGrid) {
      state.isInGrid = !stream.match(GRID_END);
      if (state.isInGrid) stream.skipToEnd();
      return state.isInGrid ? "string" : "definitionKeyword";
    }
    if (stream.sol() && GRID_START.test(stream.string.replace(/#.*/, "").trim())) {
      state.isInGrid = true;
      stream.skipToEnd();
      return "definitionKeyword";
    }
    if (stream.match(/^#.*/)) return "comment";
    if (stream.match(/^\d+/)) return "number";
    if (stream.match(WORD)) return known.get(stream.current().toLowerCase())?.token ?? null;
    stream.next();
    return null;
  }

  function autocomplete(context: CompletionContext): CompletionResult | null {
    const word = context.matchBefore(/[A-Za-z_]\w*/);
    const isProse = ["comment", "string"].includes(syntaxTree(context.state).resolveInner(context.pos, -1).name);
    if (isProse || !(word ?? context.explicit)) return null;
    return { from: word?.from ?? context.pos, options, validFor: /^\w*$/ };
  }

  const parser = StreamLanguage.define({
    startState: () => ({ isInGrid: false }),
    token,
    languageData: { autocomplete, commentTokens: { line: "#" } },
  });
  return [parser, syntaxHighlighting(colours)];
}

const plural = (name: string): string => name + (/[sxz]$/.test(name) ? "es" : "s");
