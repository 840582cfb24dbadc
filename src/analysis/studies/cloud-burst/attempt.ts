/** One try at a job's remaining work, with a checkpoint after every `interval` of it. */
export interface Attempt {
  work: number;
  interval: number;
  checkpoint: number;
}

/** Young's approximation, given the interruptions a second of all its instances together. */
export const youngInterval = (checkpoint: number, rate: number) =>
  rate > 0 ? Math.sqrt((2 * checkpoint) / rate) : Infinity;

/** There is no checkpoint at the very end. */
export const lengthOf = ({ work, interval, checkpoint }: Attempt) =>
  interval > 0 ? work + checkpoint * Math.max(0, Math.ceil(work / interval) - 1) : work;

/** How the time until an interruption was spent. Checkpoints that cost nothing save everything. */
export function interruptedAfter({ interval, checkpoint }: Attempt, elapsed: number) {
  if (interval === 0) return { saved: elapsed, saving: 0, lost: 0 };
  const taken = Math.floor(elapsed / (interval + checkpoint));
  const [saved, saving] = [taken > 0 ? taken * interval : 0, taken * checkpoint];
  return { saved, saving, lost: elapsed - saved - saving };
}
