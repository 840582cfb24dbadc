import { max, maxIndex } from "d3-array";
import { columnsOf } from "../../figures/table";
import { roundLength } from "../../math/periods";
import { counted } from "../../trace/format";
import { Timelines } from "../charts/timelines";
import { byPolicy, runEachPolicy, type Study } from "../frame/study";
import { shareText } from "../frame/words";
import type { Assumptions, MetricId } from "./declaration";
import { type Detail, explain } from "./figures";
import { type Machine, machinesOf } from "./machines";
import { type Observer, type Placer, simulate, trueCoefficients } from "./simulation";

const MOST_STEPS_FOLLOWED = 240;
const MOST_CELLS = 60;
const FEWEST_HOSTS = 3;

export const PLACERS: Placer[] = [
  { id: "aware", name: "Interference-aware", role: "method", knows: "measurements" },
  { id: "best-fit", name: "Blind best fit", role: "baseline", knows: "nothing" },
  { id: "spread", name: "Spread evenly", role: "baseline", knows: "nothing", spreads: true },
  { id: "true", name: "True interference", role: "ideal", knows: "truth" },
];

/** Enough for the peak of CPU demand or of memory, and a share more. */
function fleetSize(machines: Machine[], steps: number, spare: number): number {
  const [cpu, memory] = [0, 1].map(() => new Float64Array(steps));
  for (const machine of machines) {
    for (let age = 0; age < machine.duration; age++) {
      cpu[machine.arrival + age] += machine.demandAt(age);
      memory[machine.arrival + age] += machine.memory;
    }
  }
  return Math.max(1, Math.ceil((1 + spare) * Math.max(max(cpu) ?? 0, max(memory) ?? 0)));
}

/** Keeps what the figures need of one run. */
function recorder(hosts: number, steps: number, stepsPerCell: number, followed: number) {
  const cells = Math.ceil(steps / stepsPerCell);
  const utilisation = new Timelines(hosts, cells * stepsPerCell, cells);
  const counts = new Timelines(2, steps);
  const factors: Detail["runs"][string]["factors"] = [];
  const observer: Observer = {
    host(step, index, used) {
      utilisation.add(index, step, step + 1, used);
      counts.add(0, step, step + 1, 1);
    },
    guest(step, { index, filter }, factor) {
      if (index === followed && factors.length < MOST_STEPS_FOLLOWED)
        factors.push({ step, factor, estimate: filter.estimate });
    },
    fleet: (step, { migrations }) => counts.add(1, step, step + 1, migrations),
  };
  function record() {
    const [hostsOn, migrations] = counts.lines;
    return { utilisation: utilisation.lines, hostsOn, migrations, factors };
  }
  return { observer, record };
}

export const study: Study<Assumptions, MetricId, Detail> = {
  trial(context, parameters) {
    const { machines, steps, sources, unused } = machinesOf(context, parameters);
    const hosts = fleetSize(machines, steps, parameters.spare);
    // The figure follows a small, long-lived, network-bound machine, which suffers most
    // interference.
    const followed = maxIndex(
      machines,
      (each) =>
        Math.min(each.duration, MOST_STEPS_FOLLOWED) * (1 + each.kind) * (1 - each.demandAt(0)),
    );
    const cell = roundLength(Math.max(1, steps / MOST_CELLS) * parameters.step);
    const outcomes = runEachPolicy(PLACERS, context, (placer, onProgress) => {
      const { observer, record } = recorder(hosts, steps, cell / parameters.step, followed);
      const options = { random: context.random, observer, onProgress };
      return { ...simulate({ machines, hosts, steps }, placer, parameters, options), record };
    });
    return {
      outcomes,
      unused,
      sources: [
        ...sources,
        {
          input: "Fleet",
          standing: "assumed",
          detail: `${counted(hosts, "host")} for ${counted(machines.length, "machine")}: the peak demand and ${shareText(parameters.spare)} more`,
        },
      ],
      detail: () => ({
        steps,
        hosts,
        cell,
        followed: machines[followed].name,
        fitted: outcomes[0].fitted,
        runs: byPolicy(outcomes, ({ record }) => record()),
      }),
    };
  },

  answer: ({ scores, detail }) => ({
    sentence: `Interference-aware placement uses ${scores.versus("energy", "spread", "when machines are spread evenly")}, and violates service levels in ${scores.text("violations")} of their steps.`,
    chart: "energy",
    more: [
      `Compared with packing that ignores interference, which violates them in ${scores.text("violations", "best-fit")}, it ${scores.effect("energy", "best-fit", { what: "energy" })}.`,
      ...(detail.hosts < FEWEST_HOSTS
        ? [
            `With ${counted(detail.hosts, "host")} the policies can hardly differ. Use more or busier virtual machines.`,
          ]
        : []),
    ],
  }),

  tables: ({ detail, parameters, clock }) => [
    {
      id: "interference",
      title: "Fitted interference coefficients",
      hint: "At the end of the first repeat; a pair of kinds that never shared a host stays at 0",
      clock,
      columns: columnsOf({
        between: ["Between", "text"],
        assumed: ["True (assumed)", "number"],
        fitted: ["Fitted", "number"],
      }),
      rows: ["CPU-bound machines", "The two kinds", "Network-bound machines"].map((between, i) => ({
        between,
        assumed: trueCoefficients(parameters)[i],
        fitted: detail.fitted[i],
      })),
    },
  ],

  explain,
};
