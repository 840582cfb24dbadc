import { mean, range, shuffler } from "d3-array";
import { DAY, MINUTE, WEEK } from "../../math/calendar";
import { normalDraws, portableExp, type Random } from "../../math/random";
import { InputError } from "../../trace/errors";
import { counted, formatNumber } from "../../trace/format";
import { assumed, synthetic } from "../frame/sources";
import type { TrialContext } from "../frame/study";
import { stretchOf, type Usage, type Usages, usagesOf } from "../inputs/usage";
import type { Assumptions } from "./declaration";
import type { Background } from "./host";

const STEP = 5 * MINUTE;
const FEWEST_STEPS = 15;
const SYNTHETIC_MODEL = "a daily cycle with autoregressive noise";
/** Deviations of the logarithm: between hosts, over the day, and from step to step. */
const [LOAD_SPREADS, MEMORY_SPREADS] = [
  [0.5, 0.4, 0.7],
  [0, 0.15, 0.15],
];

/** The hosts' background load and memory: from the given series, or made up. */
export function backgroundsOf(
  context: TrialContext,
  parameters: Assumptions,
  tasksHaveMemory: boolean,
) {
  const { random } = context;
  const { hosts, background = 0, backgroundMemory, persistence } = parameters;
  const usages = usagesOf(context);
  const generate = (spreads: number[], steps: number, step: number) =>
    syntheticSeries(spreads, { steps, step, persistence }, random);
  const machines = usages
    ? shareOut(usages, hosts, random).map((each) =>
        tasksHaveMemory ? each : { ...each, memory: undefined },
      )
    : range(hosts).map(
        (): Usage => ({
          name: "",
          measure: "",
          step: STEP,
          cpu: generate(LOAD_SPREADS, WEEK / STEP, STEP),
        }),
      );
  const meanLoad = mean(machines, ({ cpu }) => mean(cpu)) ?? 0;
  const factor = background > 0 && meanLoad > 0 ? background / meanLoad : 1;
  const backgrounds = machines.map(({ step, cpu, memory }): Background => {
    const used = memory ?? (usages ? cpu.map(() => 0) : generate(MEMORY_SPREADS, cpu.length, step));
    const perUnit = backgroundMemory / (mean(used) || 1);
    return {
      step,
      load: cpu.map((load) => load * factor),
      memory: used.map((value) => Math.min(1, value * perUnit)),
    };
  });

  const lacking = machines.filter(({ memory }) => !memory).length;
  const shared = usages && usages.machines.length < hosts ? "cut into" : "drawn at random for";
  const sources = [
    usages?.source(
      "Host load",
      `${shared} ${counted(hosts, "host")}; the first one to two thirds of each series serve as history, and the rest is replayed in a loop`,
    ) ?? synthetic("Host load", SYNTHETIC_MODEL),
    ...(lacking < hosts
      ? [{ input: "Host memory", standing: "measured", detail: "from the same series" } as const]
      : []),
    ...(usages && lacking > 0
      ? [
          assumed(
            "Host memory",
            `all free on ${counted(lacking, "host")}, as the log or the series lacks it`,
          ),
        ]
      : []),
    usages
      ? assumed(
          "Their levels",
          `the loads are ${factor === 1 ? "as recorded" : `multiplied by ${formatNumber(factor)}`}, and any memory is scaled to the background memory`,
        )
      : synthetic("Host memory", SYNTHETIC_MODEL),
  ];
  return { backgrounds, sources, isMadeUp: !usages };
}

/** Assigns series to hosts. If there are too few, each is cut into non-overlapping stretches. */
function shareOut({ machines }: Usages, hosts: number, random: Random): Usage[] {
  const parts = Math.ceil(hosts / machines.length);
  const shuffled = shuffler(random)([...machines]);
  return range(hosts).map((host) => {
    const usage = shuffled[host % machines.length];
    const steps = Math.floor(usage.cpu.length / parts);
    if (steps < FEWEST_STEPS)
      throw new InputError(
        `${usage.name} has ${counted(usage.cpu.length, "sample")}, too few for ${counted(parts, "host")}: each needs ${FEWEST_STEPS}. Choose fewer hosts, or open more series.`,
      );
    const first = steps * Math.floor(host / machines.length);
    return stretchOf(usage, first, first + steps);
  });
}

function syntheticSeries(
  [between, daily, noise]: number[],
  { steps, step, persistence }: Record<"steps" | "step" | "persistence", number>,
  random: Random,
): Float64Array {
  const normal = normalDraws(random);
  const [level, phase] = [between * normal(), random()];
  const kept = Math.fround(persistence ** (step / STEP));
  let deviation = normal();
  return new Float64Array(steps).map((_, i) => {
    deviation = kept * deviation + Math.sqrt(1 - kept ** 2) * normal();
    const cycle = Math.fround(Math.sin(2 * Math.PI * ((i * step) / DAY + phase)));
    return portableExp(level + daily * cycle + noise * deviation);
  });
}
