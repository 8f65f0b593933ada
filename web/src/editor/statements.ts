// Finds the statements of a text, so that one can be changed and the rest left as it was typed.

export interface Statement {
  from: number;
  to: number;
  /** Its first word, in lower case. */
  keyword: string;
  /** Its text, with spaces in place of comments. For a grid, only the line that opens it. */
  code: string;
  /** The lines between that line and `end`. */
  grid?: string;
}

export const GRID_START = /^(board|regions|numbers|shape\s+\S+)$/i;
export const GRID_END = /^[^\S\n]*end(?=[^\S\n]*($|[#;]))/im;

export function statements(text: string): Statement[] {
  const found: Statement[] = [];
  const code = text.replace(/#.*/g, (comment) => " ".repeat(comment.length));
  for (let at = 0; at < code.length; at++) {
    const end = nextOutsideBrackets(code, at, "\n;");
    const part = code.slice(at, end);
    const from = end - part.trimStart().length;
    const statement: Statement = { from, to: from + part.trim().length, keyword: "", code: part.trim() };
    statement.keyword = /^[\p{L}\d_]*/u.exec(statement.code)?.[0].toLowerCase() ?? "";
    const closing = GRID_START.test(statement.code) ? GRID_END.exec(text.slice(end)) : null;
    if (closing) {
      statement.grid = text.slice(end, end + closing.index);
      statement.to = end + closing.index + closing[0].length;
    }
    if (statement.code) found.push(statement);
    at = closing ? statement.to - 1 : end;
  }
  return found;
}

/** The items of a list such as `a1, (2, 3), row 4`. */
export function items(list: string): string[] {
  const found: string[] = [];
  for (let at = 0; at < list.length; at++) {
    const end = nextOutsideBrackets(list, at, ",");
    found.push(list.slice(at, end).trim());
    at = end;
  }
  return found;
}

function nextOutsideBrackets(code: string, from: number, separators: string): number {
  let depth = 0;
  for (let at = from; at < code.length; at++) {
    const character = code.charAt(at);
    if ("([{".includes(character)) depth++;
    else if (")]}".includes(character)) depth = Math.max(0, depth - 1);
    else if (depth === 0 && separators.includes(character)) return at;
  }
  return code.length;
}
