// Underlines in the editor: errors, warnings, and the statements that a result names.

import type { Diagnostic } from "@codemirror/lint";
import type { Text } from "@codemirror/state";

import type { Cited, Fault } from "../engine/protocol";

export function markOf(doc: Text, fault: Fault, severity: Diagnostic["severity"]): Diagnostic[] {
  const { message, help, line, column, length } = fault;
  if (!line || !column || line > doc.lines) return [];
  const { from, text } = doc.line(line);
  // The library counts characters, and the editor UTF-16 units.
  const offset = (characters: number): number => from + [...text].slice(0, characters).join("").length;
  const [start, end] = [offset(column - 1), offset(column - 1 + (length ?? 0))];
  return [{ from: start, to: end, severity, message: help ? `${message}\n${help}` : message }];
}

export function markOfStatement(doc: Text, { line, statement }: Cited, message: string): Diagnostic[] {
  if (!line || line > doc.lines) return [];
  const { from, to, text } = doc.line(line);
  const column = statement ? text.indexOf(statement) : -1;
  const place = statement && column >= 0 ? { from: from + column, to: from + column + statement.length } : { from, to };
  return [{ ...place, severity: "info", message }];
}
