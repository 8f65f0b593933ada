// Sends requests to workers. Each running request has a worker to itself, and is stopped by ending that worker: a
// flag in shared memory would need special headers from the host.

import address from "../../../target/wasm/wasm32-unknown-unknown/release/peaceable_web.wasm?url";
import type { Fault, Job, Message, News, Verbs } from "./protocol";

/** A request that ran this long may have grown a large memory, which only the end of its worker is sure to free. */
const LONG_MILLISECONDS = 1000;

export class Failure extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}

export function faultOf(error: unknown): Fault {
  return error instanceof Failure ? error.fault : { message: String(error) };
}

export interface Listener {
  signal?: AbortSignal;
  onNews?: (news: News) => void;
}

const spawn = (): Worker => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });

// One to read and draw, and one to search. They start while the module is fetched.
const idle = [spawn(), spawn()];

// Not `compileStreaming`, which needs the host to know the file's type.
const compiled = fetch(address)
  .then(async (response) => WebAssembly.compile(await response.arrayBuffer()))
  .catch((cause: unknown) => {
    const help = `reload the page, in a browser from 2024 or later (${String(cause)})`;
    throw new Failure({ message: "the solver could not be loaded", help });
  });

/** Rejects with a `Failure`, or with the reason of the signal. */
export async function call<Verb extends keyof Verbs>(
  verb: Verb,
  request: Verbs[Verb][0],
  { signal, onNews }: Listener = {},
): Promise<Verbs[Verb][1]> {
  const module = await compiled;
  signal?.throwIfAborted();
  const worker = idle.pop() ?? spawn();
  const started = performance.now();
  return new Promise((resolve, reject) => {
    function release(isReusable: boolean): void {
      signal?.removeEventListener("abort", abort);
      worker.onmessage = worker.onerror = null;
      if (isReusable && performance.now() - started < LONG_MILLISECONDS) idle.push(worker);
      else worker.terminate();
    }
    function abort(): void {
      release(false);
      reject(signal?.reason as Error);
    }
    signal?.addEventListener("abort", abort);
    worker.onerror = () => {
      release(false);
      reject(new Failure({ message: "the solver could not be started", help: "reload the page" }));
    };
    worker.onmessage = ({ data }: MessageEvent<Message>) => {
      if (data.kind !== "done" && data.kind !== "error") return onNews?.(data);
      release(true);
      if (data.kind === "done") resolve(data.value as Verbs[Verb][1]);
      else reject(new Failure(data.value));
    };
    worker.postMessage({ module, request: JSON.stringify({ verb, ...request }) } satisfies Job);
  });
}
