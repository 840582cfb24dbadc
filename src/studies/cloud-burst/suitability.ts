import { HOUR } from "../../math/calendar";
import { cellAt } from "../../trace/columns";
import type { Burst } from "./burst";

export const VERDICTS = ["Suits spot", "Suits on demand", "Better at home"];

/** Judges each job alone, by comparing the time that the cloud adds with its recorded wait. */
export function suitabilityOf({ slice, jobs, cloud, waits }: Burst) {
  const { tolerance, checkpoint, boot } = cloud;
  return jobs.map(({ runtime, width, instances }, i) => {
    const added = boot + runtime - slice.runtime[i];
    const rate = (instances * cloud.interruptions) / HOUR;
    // Young's first-order loss (or, for a short job, the loss with no checkpoints), plus the boot
    // time of replacements.
    const spotLoss = Math.min(Math.sqrt(2 * checkpoint * rate), (rate * runtime) / 2) + rate * boot;
    const staysHome = added > (waits[i] || 0) + tolerance * slice.runtime[i];
    const suitsSpot = spotLoss <= tolerance && cloud.spotPrice * (1 + spotLoss) < 1;
    return {
      job: cellAt(slice.jobs.find("id"), slice.rows[i]),
      verdict: VERDICTS[staysHome ? 2 : suitsSpot ? 0 : 1],
      processors: slice.cpu[i],
      runtime: slice.runtime[i],
      wait: waits[i],
      added,
      spotLoss,
      cost: (runtime / HOUR) * cloud.price * (instances > 1 ? instances : width / cloud.cores),
    };
  });
}
