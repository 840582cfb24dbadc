import { sum } from "d3-array";
import { open, run } from "../src";
import { DAY } from "../src/math/calendar";
import { busyLog, CONFIGURATION } from "./busy-cluster";
import { elapsed, ms, timed } from "./timing";

const { REFERENCE_DATA } = process.env;
const OWN = "src/analyses/simulate/on-nodes/fixtures/partition-preemption";

async function recording() {
  const base = `${REFERENCE_DATA}/../checks/slurm/base`;
  const log = await open(REFERENCE_DATA ? [`${base}/sacct.txt.gz`, `${base}/cluster`] : OWN);
  const by = (policy) => () => run("simulate", log, { policy });
  const [slurm, easy] = await timed(by("slurm"), by("easy"));
  console.log(
    `A recording of ${log.count} jobs, ten replays: ${ms(slurm)}, ${(slurm / easy).toFixed(1)} times EASY on its nodes`,
  );
}

export async function onNodes() {
  await recording();
  const inputs = { cluster: new Blob([CONFIGURATION]) };
  const times = [];
  for (const months of [1, 2]) {
    const log = await open(new Blob([busyLog(months)]));
    let waits = [];
    const time = await elapsed(async () => {
      waits = (await run("simulate", log, { replays: 1 }, { inputs })).columns.simulatedWait;
    });
    times.push(time);
    console.log(
      `${log.count} jobs on 1,000 nodes, ${Math.round(sum(waits) / (30 * months * DAY))} waiting on average: ${ms(time)}, ${(time / times[0]).toFixed(1)} times one month; peak memory ${Math.round(process.resourceUsage().maxRSS / 1024)} MB`,
    );
  }
}
