// Counts on all cores, where that is faster.
//
// Shards divide a search evenly, but can slow a sweep down without end, and their progress does not tell which it is.
// So the whole count always runs. If it promises to be long, its shards race it.

import { call, type Listener } from "./client";
import type { News, Outcome, Run } from "./protocol";

/** New workers take about this long to be of use. */
const WORTH_SHARDING_MILLISECONDS = 250;
/** Shards that are slower than the whole count after this time are given up. */
const TRIAL_MILLISECONDS = 2000;
/** Each shard builds tables of its own, so more of them cost memory and gain little. */
const MOST_SHARDS = 16;
/** What all shards together may take, as a share of what the whole count may. */
const MEMORY_FOR_SHARDS = 0.5;

const SHARDS = Math.min(navigator.hardwareConcurrency, MOST_SHARDS);

export interface Counted extends Outcome {
  workers: number;
}

export async function count(run: Run, { signal, onNews }: Required<Listener>): Promise<Counted> {
  const started = performance.now();
  const [whole, shards] = [new AbortController(), new AbortController()];
  const done = { whole: 0, shards: 0 };
  const sharded = Promise.withResolvers<Counted>();
  let trial: { from: number; ends: number } | undefined;

  function advance(side: keyof typeof done, share: number): void {
    done[side] = share;
    if (trial && performance.now() > trial.ends && done.shards < done.whole - trial.from) shards.abort();
    onNews({ kind: "share", value: Math.max(done.whole, shards.signal.aborted ? 0 : done.shards) });
  }

  function startShards(): void {
    trial = { from: done.whole, ends: performance.now() + TRIAL_MILLISECONDS };
    countShards(run, shards.signal, (share) => advance("shards", share)).then(
      // A merged count has the sum of its shards' times, and people want the time that they waited.
      (outcome) => sharded.resolve({ ...outcome, seconds: (performance.now() - started) / 1000, workers: SHARDS }),
      () => shards.abort(),
    );
  }

  function listen(news: News): void {
    if (news.kind !== "share") return onNews(news);
    advance("whole", news.value);
    const left = ((performance.now() - started) * (1 - done.whole)) / done.whole;
    if (!trial && SHARDS > 1 && done.whole > 0 && left > WORTH_SHARDING_MILLISECONDS) startShards();
  }

  try {
    const alone = call("count", run, { signal: AbortSignal.any([signal, whole.signal]), onNews: listen });
    return await Promise.race([alone.then((outcome) => ({ ...outcome, workers: 1 })), sharded.promise]);
  } finally {
    whole.abort();
    shards.abort();
  }
}

/** Rejects if a shard does not finish. */
async function countShards(run: Run, signal: AbortSignal, onShare: (share: number) => void): Promise<Outcome> {
  const shares = Array<number>(SHARDS).fill(0);
  const memory = run.memory && Math.floor((run.memory * MEMORY_FOR_SHARDS) / SHARDS);
  async function countShard(index: number): Promise<string> {
    const onNews = (news: News): void => {
      if (news.kind !== "share") return;
      shares[index] = news.value;
      onShare(shares.reduce((sum, share) => sum + share) / SHARDS);
    };
    const request = { ...run, memory, shard: `${index + 1}/${SHARDS}` };
    const { status, shard, reason } = await call("count", request, { signal, onNews });
    if (status !== "partial" || !shard) throw new Error(reason);
    return shard;
  }
  return call("merge", { shards: await Promise.all(shares.map((_, index) => countShard(index))) }, { signal });
}
