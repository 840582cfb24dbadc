import { greatest, groups, max, mean, range, sum } from "d3-array";
import { cached } from "../../math/cache";
import { gather } from "../../math/order";
import { InputError } from "../../trace/errors";
import { counted, formatDuration, formatNumber, formatTime } from "../../trace/format";
import type { Jobs } from "../../trace/jobs";
import { type Source, synthetic } from "../frame/sources";
import type { StudyData } from "../frame/study";
import { fromTrace, jobName, runtimesOf, type Slice, wholeOf } from "../inputs/slice";
import { tableOf } from "../inputs/table-rows";
import { INSTANCES } from "../inputs/tables";
import type { Assumptions } from "./declaration";
import { byRisingCost, type Job } from "./packing";

/** One user's jobs of at most one processor or, if the log has none, of its smallest size. */
const bagIn = cached((jobs: Jobs, user: Assumptions["user"], most: number, position: number) => {
  const whole = wholeOf(jobs);
  const narrowest = Math.max(
    1,
    whole.cpu.reduce((a, b) => Math.min(a, b)),
  );
  const { codes, texts } = jobs.texts("user");
  const gpus = jobs.values("gpus");
  const small = range(whole.rows.length).filter((i) => whole.cpu[i] <= narrowest);
  const withoutGpus = small.filter((i) => !(gpus[whole.rows[i]] > 0));
  const narrow = withoutGpus.length > 0 ? withoutGpus : small;
  const bags = groups(narrow, (i) => codes[whole.rows[i]]).map(([code, all]) => {
    const first = Math.round(position * Math.max(0, all.length - most));
    return {
      owner: texts[code] as string | undefined,
      all: all.length,
      first,
      places: all.slice(first, first + most),
    };
  });
  // The longest job is not counted, so that one very long job cannot decide the user.
  const workOf = ({ places }: (typeof bags)[0]) =>
    sum(places, (i) => whole.runtime[i]) - (max(places, (i) => whole.runtime[i]) ?? 0);
  const bag =
    user === undefined ? greatest(bags, workOf) : bags.find(({ owner }) => owner === user);
  const kind = narrowest > 1 ? `${formatNumber(narrowest)}-processor job` : "single-processor job";
  if (!bag)
    throw new InputError(
      `User ${user} has no ${kind} that ran. Choose another user, or leave it unset.`,
    );
  const rows = gather(whole.rows, bag.places);
  const [from, to] = [rows[0], rows[rows.length - 1]].map((row) =>
    formatTime(jobs.numbers("submit")[row], jobs.clock),
  );
  const which =
    rows.length < bag.all
      ? `numbers ${formatNumber(bag.first + 1)} to ${formatNumber(bag.first + rows.length)} of `
      : "";
  const detail = `${which}the ${counted(bag.all, kind)}${bag.owner === undefined ? "" : ` of user ${bag.owner}`}, submitted from ${from} to ${to}`;
  const slice: Slice = { ...whole, rows, runtime: gather(whole.runtime, bag.places) };
  const isSerial = narrowest === 1 && withoutGpus.length > 0;
  const standIn = `the log has no single-processor jobs without GPUs, so its smallest stand in`;
  const sources = [
    fromTrace(jobs, "Tasks", detail),
    ...(isSerial ? [] : [synthetic("Serial tasks", standIn)]),
  ];
  return { slice, sources };
});

export function jobOf(context: StudyData, parameters: Assumptions) {
  const { jobs } = context;
  const { length = 0 } = parameters;
  const { slice, sources } = bagIn(jobs, parameters.user, parameters.jobs, parameters.position);
  const { runtime, source: runtimes } = runtimesOf(slice, length);
  const table = tableOf(INSTANCES, context, parameters, ["cores", "speed", "price"]);
  const machines = byRisingCost([
    ...range(parameters.own).map(() => ({ type: 0, speed: 1, price: 0 })),
    ...table.rows.flatMap(({ speed, price, cores }, i) =>
      range(parameters.most).map(() => ({
        type: i + 1,
        speed,
        price: (price * parameters.prices) / cores,
      })),
    ),
  ]);
  const job: Job = { works: [...runtime], machines, billing: parameters.billing };

  // Requests say nothing of run times that have been rescaled.
  const requests = length > 0 ? [] : gather(jobs.numbers("requestedTime"), slice.rows);
  const [longest, longestRequest] = [max(runtime) ?? 0, max(requests) ?? 0];
  const limit: Source =
    longestRequest >= longest
      ? fromTrace(jobs, "Time limit", `the longest request, ${formatDuration(longestRequest)}`)
      : {
          input: "Time limit",
          standing: "assumed",
          detail: `the longest run time, ${formatDuration(longest)}, as if it were known in advance`,
        };
  return {
    job,
    limit: Math.max(longest, longestRequest),
    requested: mean(requests) ?? NaN,
    typeNames: ["Private", ...table.rows.map(({ name }) => name)],
    nameOf: (task: number) => jobName(slice, task),
    sources: [...sources, runtimes, limit, table.source],
  };
}
