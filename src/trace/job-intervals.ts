import { elapsedTimes, type Jobs } from "./jobs";

/**
 * When each job held its processors, and when it stopped waiting. One that ran with no known wait is
 * placed at its submission, and a pending one waits for ever.
 */
export function jobIntervals(jobs: Jobs) {
  return jobs.memo(jobs, "stays", () => {
    const [submit, wait, elapsed] = [
      jobs.numbers("submit"),
      jobs.numbers("wait"),
      elapsedTimes(jobs),
    ];
    const { codes, texts } = jobs.texts("status");
    const [start, end, leftQueue] = [0, 1, 2].map(() => new Float64Array(jobs.count));
    for (let job = 0; job < jobs.count; job++) {
      start[job] = submit[job] + (Number.isNaN(wait[job]) && elapsed[job] >= 0 ? 0 : wait[job]);
      end[job] = start[job] + elapsed[job];
      const isPending = codes[job] >= 0 && texts[codes[job]] === "pending";
      leftQueue[job] = isPending ? Infinity : submit[job] + (wait[job] || 0);
    }
    return { start, end, leftQueue };
  });
}
