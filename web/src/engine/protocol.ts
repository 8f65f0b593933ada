// What the page asks of the library, and what comes back. `engine/src/lib.rs` has the same types.

/** An integer in decimal, since it may be too large for a number. */
export type Integer = string;
export type Params = [name: string, value: Integer][];

export interface Position {
  layer?: number;
  row: number;
  col: number;
}

export interface Piece extends Position {
  piece: string;
}

export interface Tile {
  position: Position;
  name: string;
  terrain: "cell" | "hole" | "wall";
  number: Integer | null;
  region: string | null;
  outline: [x: number, y: number][];
}

/** An error or a warning. Its place is in characters, from 1. */
export interface Fault {
  message: string;
  help?: string | null;
  line?: number | null;
  column?: number | null;
  length?: number | null;
}

export interface About {
  models: { name: string; summary: string; text: string }[];
  vocabulary: Record<"statements" | "keywords" | "colours" | "pieces", string[]>;
  engines: string[];
  formats: string[];
}

export interface Reading {
  params: Params;
  kinds: { name: string; letter: string }[];
  hasObjective: boolean;
  warnings: Fault[];
  givens: Piece[];
  /** Empty if the board is too large to point at. */
  tiles: Tile[];
}

export interface Cited {
  statement?: string;
  line?: number;
}

/** The command line's JSON, with a few fields more. */
export interface Outcome {
  status: string;
  objective: Integer | null;
  bound: Integer | null;
  count?: Integer;
  countsClasses: boolean;
  placement?: Piece[];
  engine?: string;
  seconds: number;
  reason?: string;
  broken?: (Cited & { reasons: string[]; squares: Position[] })[];
  conflict?: (Cited & { parts: string[] })[];
  shard?: string | null;
  forced?: (Position & { piece: string | null })[];
  spare?: Position[];
  puzzle?: string | null;
  depth?: number;
}

export interface Source {
  text: string;
  params?: Params;
}

export interface Run extends Source {
  seconds?: number;
  /** In bytes. */
  memory?: number;
  seed?: number;
  upToSymmetry?: boolean;
  swapColours?: boolean;
}

export interface Drawing extends Source {
  pieces: Piece[];
  verify?: boolean;
  print?: boolean;
  attacks?: boolean;
}

/** For each verb, its request and its result. */
export interface Verbs {
  about: [object, About];
  read: [Source, Reading];
  draw: [Drawing, { svg: string; verdict: Outcome | null }];
  solve: [Run, Outcome];
  count: [Run & { shard?: string }, Outcome];
  merge: [{ shards: string[] }, Outcome];
  list: [Run & { limit: number }, Outcome];
  deduce: [Run & { counts: boolean; spare: boolean }, Outcome & { svg: string | null }];
  explain: [Run, Outcome];
  generate: [Run & { vary: string[]; size?: [rows: number, cols: number] }, Outcome];
  compare: [Run & { engine: string; count: boolean }, Outcome[]];
  runs: [{ ranges: [name: string, values: string][] }, Params[]];
  export: [
    Run & { format: string; annotate: boolean; bound?: Integer; preview: boolean },
    { text: string; isWhole: boolean },
  ];
}

export type News =
  | { kind: "share"; value: number }
  | { kind: "found"; value: number }
  | { kind: "bounds"; value: { best: Integer | null; bound: Integer | null } }
  | { kind: "board"; value: Outcome }
  | { kind: "bytes"; value: Blob };

export type Message = News | { kind: "done"; value: unknown } | { kind: "error"; value: Fault };

/** What a worker is sent. */
export interface Job {
  module: WebAssembly.Module;
  request: string;
}
