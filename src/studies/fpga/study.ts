import { bisectLeft, bisectRight, mean, rollups, sort, sum } from "d3-array";
import { InputError } from "../../trace/errors";
import type { Source } from "../frame/sources";
import { byPolicy, runEachPolicy, type Study } from "../frame/study";
import { arrivalsOf, classesBy, jobName, runtimesOf, sliceOf } from "../inputs/slice";
import { type Assumptions, CONFIGURATIONS, type MetricId } from "./declaration";
import { type Detail, explain } from "./figures";
import { PLACERS, ranksOf, type Task } from "./policies";
import { simulate } from "./simulation";

/** Each size's rank, scaled from 0 to 1. Ties get their mean rank. */
function ranksBySize(sizes: Float64Array): Float64Array {
  const ascending = sizes.toSorted();
  return sizes.map(
    (size) => (bisectLeft(ascending, size) + bisectRight(ascending, size)) / 2 / sizes.length,
  );
}

function checkSizes({ widest, devices, bandwidth, budget }: Assumptions): void {
  if (widest > devices)
    throw new InputError(
      `The widest task needs ${widest} adjacent devices, and a ring has ${devices}. Lower \`widest\`, or raise \`devices\`.`,
    );
  if (bandwidth > budget)
    throw new InputError(
      `A task may need a bandwidth of ${bandwidth}, and a ring has ${budget}. Lower \`bandwidth\`, or raise \`budget\`.`,
    );
}

export const study: Study<Assumptions, MetricId, Detail> = {
  trial(context, parameters) {
    checkSizes(parameters);
    const { devices, budget } = parameters;
    const slice = sliceOf(context.jobs, parameters);
    const { runtime, source: runtimes } = runtimesOf(slice, parameters.length);
    const widths = ranksBySize(slice.cpu).map((size) =>
      Math.max(1, Math.ceil(size * parameters.widest - 1e-9)),
    );
    const bandwidths = widths.map(() => 1 + Math.floor(context.random() * parameters.bandwidth));
    const ofDevices = widths.map((width) => width / devices);
    const ofBandwidth = widths.map(() => (1 + parameters.bandwidth) / 2 / budget);
    const volume = (sizes: Float64Array) => sum(sizes, (size, i) => size * runtime[i]);
    const { submit, source: arrivals } = arrivalsOf(
      slice,
      { runtime, size: volume(ofDevices) > volume(ofBandwidth) ? ofDevices : ofBandwidth },
      parameters.load * parameters.rings,
    );
    const configurations = classesBy(slice, CONFIGURATIONS);
    const tasks = Array.from(
      widths,
      (width, i): Task => ({
        width,
        bandwidth: bandwidths[i],
        submit: submit[i],
        runtime: runtime[i],
        configuration: configurations.field ? configurations.codes[i] : i,
      }),
    );
    const outcomes = runEachPolicy(PLACERS, context, (placer, onProgress) =>
      simulate(tasks, parameters, placer, onProgress),
    );
    const sources: Source[] = [
      slice.sources.jobs,
      { input: "Devices", standing: "assumed", detail: "by each job's rank in size" },
      { input: "Bandwidths", standing: "synthetic", detail: "drawn for each task" },
      {
        input: "Configurations",
        standing: "assumed",
        detail: `one for each ${configurations.field ?? "task"}`,
      },
      runtimes,
      arrivals,
    ];
    function detail(): Detail {
      const names = new Map(tasks.map((task, i) => [task, jobName(slice, i)]));
      const runs = byPolicy(outcomes, ({ placements }) => ({
        stays: placements.flatMap(({ task, ring, devices: held, start, end }) =>
          held.map((device) => ({
            lane: ring * devices + device,
            from: start,
            to: end,
            kind: Math.ceil((3 * task.width) / parameters.widest) - 1,
            name: `${names.get(task)}: width ${task.width}, bandwidth ${task.bandwidth}`,
          })),
        ),
        waits: sort(
          rollups(
            placements,
            (ofWidth) => mean(ofWidth, ({ task, start }) => start - task.submit) ?? NaN,
            ({ task }) => task.width,
          ),
          ([width]) => width,
        ),
      }));
      return { demands: [...ranksOf(tasks).values()], runs };
    }
    return { outcomes, sources, detail };
  },

  answer: ({ scores }) => ({
    sentence: `With demanding tasks first, fragmentation is ${scores.versus("fragmentation", "fifo", "under FIFO")}.`,
    chart: "fragmentation",
    more: [
      "That is the share of the free devices that lie outside their ring's longest free arc.",
      `The method ${scores.effect("meanWait", "fifo")}. That wait is ${scores.text("meanWait")}; if devices need not be adjacent, it is ${scores.text("meanWait", "no-adjacency")}.`,
    ],
  }),

  explain,
};
