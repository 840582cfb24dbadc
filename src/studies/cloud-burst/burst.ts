import { greatest, max, sum } from "d3-array";
import { HOUR, MINUTE } from "../../math/calendar";
import { gather } from "../../math/order";
import { seededRandom } from "../../math/random";
import { didYouMean, InputError } from "../../trace/errors";
import { counted, formatDuration, listed } from "../../trace/format";
import { assumed, type Source } from "../frame/sources";
import type { StudyData } from "../frame/study";
import { hasOwnCells } from "../inputs/needs";
import { fromTrace, jobName, sliceOf } from "../inputs/slice";
import { tableOf } from "../inputs/table-rows";
import { INSTANCES } from "../inputs/tables";
import type { Assumptions } from "./declaration";
import { SLACK } from "./fleet";
import { type Cloud, type Job, simulate } from "./simulation";

const ROUNDS_OF_THE_LONGEST = 2;
const DEADLINE_OVER_ON_DEMAND = 1.05;
const MOST_DEFAULT_INSTANCES = 2000;

/** The jobs as they would run in the cloud, and the cloud's settings with defaults filled in. */
export function burstOf(context: StudyData, parameters: Assumptions) {
  const table = tableOf(INSTANCES, context, parameters, [
    "cores",
    "speed",
    "price",
    "memory",
    "gpus",
  ]);
  const { instance = table.rows[0].name, communication, network } = parameters;
  const type = table.rows.find(({ name }) => name.toLowerCase() === instance.toLowerCase());
  if (!type)
    throw new InputError(
      `There is no instance type called ${instance}. ${didYouMean(
        instance,
        table.rows.map(({ name }) => name),
      )}The types are ${listed.format(table.rows.map(({ name }) => name))}.`,
    );
  const gpus = context.jobs.values("gpus");
  const withoutGpus = { keeps: (job: number) => !(gpus[job] > 0), that: "use no GPU" };
  const isExample = !hasOwnCells(INSTANCES, table.rows, ["price"]);
  const slice = sliceOf(
    context.jobs,
    parameters,
    type.gpus > 0 || isExample ? undefined : withoutGpus,
  );
  const isTogether = parameters.release === "together";
  const gibibytes = (i: number) =>
    slice.memoryUnit === "mebibytes" ? (slice.memory?.[i] ?? 0) / 1024 : 0;
  const jobs = Array.from(slice.cpu, (cores, i): Job => {
    // A job pays for its largest share of an instance.
    const shares = [gibibytes(i) / type.memory, gpus[slice.rows[i]] / (type.gpus || NaN)];
    const width = Math.max(cores, type.cores * (max(shares) ?? 0));
    const instances = Math.max(1, Math.ceil(width / type.cores - SLACK));
    const penalty = instances > 1 ? 1 - communication + communication * network : 1;
    const runtime = (slice.runtime[i] * penalty) / type.speed;
    return {
      name: jobName(slice, i),
      submit: isTogether ? 0 : slice.submit[i],
      runtime,
      usefulShare: 1 / penalty,
      width,
      instances,
    };
  });

  const widest = greatest(jobs, ({ instances }) => instances) ?? jobs[0];
  const longest = max(jobs, ({ runtime }) => runtime) ?? 0;
  const work = sum(
    jobs,
    ({ runtime, width, instances }) => runtime * (instances > 1 ? instances : width / type.cores),
  );
  const enough = Math.min(
    MOST_DEFAULT_INSTANCES,
    Math.ceil(work / longest / ROUNDS_OF_THE_LONGEST),
  );
  const { fleet = widest.instances + enough } = parameters;
  if (fleet < widest.instances)
    throw new InputError(
      `${widest.name} needs ${counted(widest.instances, "instance")} of ${counted(type.cores, "core")}, and the fleet has at most ${fleet}. Raise \`fleet\`, or leave such jobs out with a rule.`,
    );
  const cloud: Cloud = {
    ...parameters,
    fleet,
    cores: type.cores,
    price: type.price * parameters.prices,
  };
  function defaultDeadline(): number {
    const { makespan } = simulate(jobs, { ...cloud, spotShare: 0 }, seededRandom(1));
    const step = makespan > 10 * HOUR ? HOUR : MINUTE;
    return step * Math.ceil((DEADLINE_OVER_ON_DEMAND * makespan) / step);
  }
  const { deadline = defaultDeadline() } = parameters;

  const waits = gather(context.jobs.numbers("wait"), slice.rows);
  const unknownWaits = waits.filter(Number.isNaN).length;
  const sources: Source[] = [
    slice.sources.jobs,
    slice.sources.cpu,
    isTogether
      ? {
          input: "Arrivals",
          standing: "assumed",
          detail:
            "all at once; the recorded schedule keeps its own, and the always-on fleet is paid for as long as that lasted",
        }
      : fromTrace(context.jobs, "Arrivals", "as recorded"),
    unknownWaits > 0
      ? {
          input: "Waits at home",
          standing: "assumed",
          detail: `none, for the ${counted(unknownWaits, "job")} whose wait is unknown`,
        }
      : fromTrace(context.jobs, "Waits at home", "as recorded"),
    table.source,
    {
      input: "Cluster",
      standing: "assumed",
      detail: `up to ${counted(fleet, "instance")} of ${type.name}, with a deadline of ${formatDuration(deadline)}`,
    },
    assumed("Interruptions", "of spot instances, at exponential times"),
  ];
  return { slice, jobs, cloud, deadline, waits, fewest: widest.instances, sources };
}

export type Burst = ReturnType<typeof burstOf>;
