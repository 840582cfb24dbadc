import type { OnProgress } from "../../contracts/experiment";

/**
 * Progress as a share of a run's time. The replay may take a third of it or nearly all, by policy
 * and load, so its pace is measured. The other steps take time in proportion to the jobs, so their
 * `costs` are given as multiples of the time that it took to prepare the replay.
 */
export function pacedProgress<Step extends string>(
  costs: Record<Step, number>,
  onProgress: OnProgress = () => {},
  clock = () => performance.now(),
) {
  const steps = Object.keys(costs) as Step[];
  const costFrom = (first: number) =>
    steps.slice(first).reduce((sum, step) => sum + costs[step], 0);
  const began = clock();
  let preparing: number | undefined;
  let replaying = 0;
  let shown = 0;

  function show(spent: number, left: number): void {
    if (spent > 0) shown = Math.max(shown, spent / (spent + left));
    onProgress(shown);
  }

  return {
    /** The first report must come as the replay begins. */
    replay(share: number): void {
      const spent = clock() - began;
      preparing ??= spent;
      replaying = spent - preparing;
      const left = share > 0 ? (replaying * (1 - share)) / share : Infinity;
      show(spent, left + preparing * costFrom(0));
    },
    of: (step: Step) => (share: number) => {
      const left = costFrom(steps.indexOf(step)) - share * costs[step];
      const spent = clock() - began;
      // The steps so far give a better measure of the pace than the preparation alone.
      show(spent, (left * (spent - replaying)) / (1 + costFrom(0) - left));
    },
  };
}
