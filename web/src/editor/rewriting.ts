// Small changes to a puzzle's text. Each keeps the comments and the layout of all that it does not change.

import { items, statements, type Statement } from "./statements";

const SETUP = [
  "param",
  "board",
  "regions",
  "numbers",
  "holes",
  "walls",
  "cylinder",
  "torus",
  "moebius",
  "use",
  "place",
];

const withKeyword = (text: string, keyword: string): Statement[] =>
  statements(text).filter((statement) => statement.keyword === keyword);

const plain = (words: string): string => words.toLowerCase().replace(/\s+/g, "");

function replace(text: string, { from, to }: Statement, statement: string): string {
  return text.slice(0, from) + statement + text.slice(to);
}

function remove(text: string, { from, to }: Statement): string {
  const [before, after] = [text.slice(0, from), text.slice(to)];
  if (/(^|\n) *$/.test(before) && /^ *(\n|$)/.test(after))
    return before.replace(/ *$/, "") + after.replace(/^ *\n?/, "");
  return /^ *;/.test(after) ? before + after.replace(/^ *; */, "") : before.replace(/ *; *$/, "") + after;
}

function append(text: string, statement: string): string {
  return `${text.trimEnd()}\n${statement}\n`;
}

export function setParam(text: string, name: string, value: string): string {
  const declared = withKeyword(text, "param").find(({ code }) => plain(code).startsWith(plain(`param ${name} =`)));
  return declared ? replace(text, declared, `param ${name} = ${value}`) : text;
}

/** Parts `place queen on a1, b2` or `holes a1, b2` into its head and its list. */
function parted({ code, keyword }: Statement): { head: string; list: string[] } {
  const head = (keyword === "place" ? /^.*?\s(on|in)\b/is : /^\w+/).exec(code)?.[0] ?? code;
  return { head, list: items(code.slice(head.length)) };
}

/** Adds a square to a list that starts with `head`, such as `holes` or `place queen on`. */
export function list(text: string, head: string, square: string): string {
  const known = statements(text).findLast((statement) => plain(parted(statement).head) === plain(head));
  return known ? `${text.slice(0, known.to)}, ${square}${text.slice(known.to)}` : append(text, `${head} ${square}`);
}

/** Takes a square out of the lists of a keyword. `undefined` if none of them names it. */
export function unlist(text: string, keyword: string, square: string): string | undefined {
  let changed: string | undefined;
  for (const statement of withKeyword(text, keyword).reverse()) {
    const { head, list } = parted(statement);
    const rest = list.filter((item) => plain(item) !== plain(square));
    if (rest.length === list.length) continue;
    changed ??= text;
    changed = rest.length > 0 ? replace(changed, statement, `${head} ${rest.join(", ")}`) : remove(changed, statement);
  }
  return changed;
}

export function removeAll(text: string, keyword: string): string {
  return withKeyword(text, keyword).reduceRight(remove, text);
}

/** The statements that lay the board out and name the pieces, without the rules. */
export function withoutRules(text: string): string {
  const kept = statements(text).filter(({ keyword }) => SETUP.includes(keyword));
  return kept.map(({ from, to }) => text.slice(from, to)).join("\n");
}

export function has(text: string, keyword: string): boolean {
  return withKeyword(text, keyword).length > 0;
}

export function isDrawn(text: string): boolean {
  return withKeyword(text, "board").some((statement) => statement.grid !== undefined);
}

/** Writes a grid, as layers of rows of entries, in place of the one that the text has. */
export function setGrid(text: string, keyword: string, layers: string[][][]): string {
  const others = withKeyword(text, keyword);
  const old = others.find((statement) => statement.grid !== undefined) ?? others[0];
  const width = Math.max(...layers.flat(2).map((entry) => entry.length));
  const isCompact = width === 1 && old?.grid !== undefined && !/\S[^\S\n]+\S/.test(old.grid);
  const line = (row: string[]): string => `  ${row.map((entry) => entry.padStart(width)).join(isCompact ? "" : " ")}\n`;
  const grid = `${keyword}\n${layers.map((rows) => rows.map(line).join("")).join("\n")}end`;
  return old ? replace(text, old, grid) : append(text, grid);
}
