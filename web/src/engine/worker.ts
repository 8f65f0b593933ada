// Runs each request in a new instance of the module, so that none inherits another's memory or crash.

import { clockImports } from "./clock";
import type { Fault, Job, Message } from "./protocol";

/** A count reports thousands of times a second, and nobody reads that fast. */
const TICK_MILLISECONDS = 30;

interface Exports {
  memory: WebAssembly.Memory;
  answer: (length: number) => void;
}

const post = (message: Message): void => self.postMessage(message);

self.onmessage = ({ data }: MessageEvent<Job>) => void run(data);

async function run({ module, request }: Job): Promise<void> {
  const encoded = new TextEncoder().encode(request);
  let exports: Exports;
  let panic: string | undefined;
  let lastTick = -Infinity;
  // Addresses arrive as signed numbers.
  const bytes = (start: number, length: number): Uint8Array<ArrayBuffer> =>
    new Uint8Array(exports.memory.buffer, start >>> 0, length >>> 0);

  function receive(message: Message | { kind: "panic"; value: string }): void {
    if (message.kind === "panic") {
      panic = message.value;
    } else if (message.kind !== "share" && message.kind !== "found") {
      post(message);
    } else if (performance.now() - lastTick > TICK_MILLISECONDS) {
      lastTick = performance.now();
      post(message);
    }
  }

  const page = {
    read_request: (start: number, length: number) => bytes(start, length).set(encoded),
    send_message: (start: number, length: number) =>
      receive(JSON.parse(new TextDecoder().decode(bytes(start, length))) as Message),
    send_bytes: (start: number, length: number) => post({ kind: "bytes", value: new Blob([bytes(start, length)]) }),
  };
  try {
    const instance = await WebAssembly.instantiate(module, { ...clockImports(module), page });
    exports = instance.exports as unknown as Exports;
    exports.answer(encoded.length);
  } catch (crash) {
    post({ kind: "error", value: faultOf(crash, panic) });
  }
}

function faultOf(crash: unknown, panic: string | undefined): Fault {
  // Rust traps with no panic only when an allocation fails.
  const isOutOfMemory = panic === undefined ? /unreachable|memory/i.test(String(crash)) : /capacity overflow/.test(panic);
  return isOutOfMemory
    ? { message: "the browser ran out of memory", help: "try a smaller board, or the command line" }
    : { message: "the solver crashed, which is a bug", help: panic ?? String(crash) };
}
