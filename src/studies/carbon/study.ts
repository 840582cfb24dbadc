import { mean, range, sum } from "d3-array";
import { HOUR } from "../../math/calendar";
import { formatDuration, formatNumber, listed } from "../../trace/format";
import type { Policy } from "../frame/scores";
import { byPolicy, runEachPolicy, type Study } from "../frame/study";
import { shareText, withoutRoundingError } from "../frame/words";
import type { Assumptions, MetricId } from "./declaration";
import { type Detail, explain, tablesOf } from "./figures";
import { regionsAndTasks } from "./regions";
import {
  type Flexibility,
  gramsOf,
  type Placement,
  type Region,
  shift,
  type Task,
} from "./shifting";
import { bestSites, leastGrams } from "./sites";

const SLACKS = [0, 3, 6, 12, 24, 48].map((hours) => hours * HOUR);
const MOST_SITES_CHARTED = 8;
/** A site that adds less than this to the saving is not advised. */
const LEAST_SAVING_PER_SITE = 0.001;

const policiesWith = (slack: number): (Policy & Flexibility)[] => [
  { id: "both", name: "Later or elsewhere", role: "method", slack, canMove: true },
  {
    id: "interruptible",
    name: "Interruptible too",
    role: "variant",
    slack,
    canMove: true,
    canInterrupt: true,
  },
  { id: "at-once", name: "At once, at home", role: "baseline", slack: 0 },
  { id: "later", name: "Later only", role: "baseline", slack },
  { id: "elsewhere", name: "Elsewhere only", role: "baseline", slack: 0, canMove: true },
  {
    id: "foresight",
    name: "Perfect forecast",
    role: "ideal",
    slack,
    canMove: true,
    hasPerfectForecast: true,
  },
];

const workOf = ({ runtime, width }: Task) => (runtime * width) / HOUR;

/** Core-hours by region and hour of the day. */
function loadOf(
  tasks: Task[],
  regions: Region[],
  placements: Placement[],
  firstHour: number,
): number[][] {
  const load = regions.map(() => new Array<number>(24).fill(0));
  for (const [i, { region, pieces }] of placements.entries()) {
    for (const [from, to] of pieces) {
      for (let hour = Math.floor(from / HOUR); hour * HOUR < to; hour++)
        load[region][(firstHour + hour) % 24] +=
          tasks[i].width * (Math.min(to / HOUR, hour + 1) - Math.max(from / HOUR, hour));
    }
  }
  return load;
}

export const study: Study<Assumptions, MetricId, Detail> = {
  trial(context, parameters) {
    const { slack } = parameters;
    const slacks = [...new Set([...SLACKS, slack])].sort((a, b) => a - b);
    const { tasks, regions, sources, unused, firstHour } = regionsAndTasks(
      context,
      parameters,
      slacks[slacks.length - 1],
    );
    const gramsIn = (placements: Placement[]) =>
      sum(placements, ({ region, pieces }, i) => gramsOf(tasks[i], regions[region], pieces));
    const atOnce = gramsIn(shift(tasks, regions, { slack: 0 }));
    const savingOf = (grams: number) => withoutRoundingError(1 - grams / atOnce);
    const outcomes = runEachPolicy(policiesWith(slack), context, (flexibility, onProgress) => {
      const placements = shift(tasks, regions, flexibility, onProgress);
      const delays = placements.map(({ pieces }, i) =>
        Math.max(0, pieces[pieces.length - 1][1] - (tasks[i].submit + tasks[i].runtime)),
      );
      const grams = gramsIn(placements);
      const metrics = {
        emissions: grams / 1000,
        saving: savingOf(grams),
        meanDelay: mean(delays) ?? NaN,
        moved:
          sum(tasks, (task, i) => (placements[i].region > 0 ? workOf(task) : 0)) /
          sum(tasks, workOf),
        misses: placements.filter(({ isMiss }) => isMiss).length,
      };
      return { placements, delays, metrics };
    });

    function detail(): Detail {
      const grams = leastGrams(tasks, regions, slack);
      const wanted = Math.min(parameters.sites, regions.length - 1);
      const counts = new Set([...range(Math.min(regions.length, MOST_SITES_CHARTED + 1)), wanted]);
      const bySlack = (canMove: boolean) =>
        slacks.map((x) => ({
          x,
          y: savingOf(gramsIn(shift(tasks, regions, { slack: x, canMove }))),
        }));
      return {
        firstHour,
        regions: regions.map(({ name, truth, processors }) => ({
          name,
          processors,
          hourly: truth.hourly,
        })),
        runs: byPolicy(outcomes, ({ placements, delays }) => ({
          delays,
          load: loadOf(tasks, regions, placements, firstHour),
        })),
        bySlack: { both: bySlack(true), later: bySlack(false) },
        wanted,
        sites: Array.from(counts, (count) => {
          const { sites, isExact, grams: total } = bestSites(grams, count);
          return {
            count,
            isExact,
            names: sites.map((site) => regions[site].name),
            saving: savingOf(total),
          };
        }),
      };
    }
    return { outcomes, sources, unused, detail };
  },

  answer({ scores, sources, parameters, detail: { regions, sites, wanted } }) {
    const saving = (id?: string) => scores.text("saving", id);
    const isMetered = sources.some(
      ({ input, standing }) => input === "Power" && standing !== "assumed",
    );
    const power = isMetered
      ? ""
      : `, at an assumed ${formatNumber(parameters.watts)} W a processor`;
    const built = sites.find(({ count }) => count === wanted) ?? sites[0];
    const fewest =
      sites.find((each) => each.saving > built.saving - LEAST_SAVING_PER_SITE) ?? built;
    const building =
      fewest.count > 0
        ? `building in ${listed.format(fewest.names)} would raise that to ${shareText(fewest.saving)}`
        : "no new site would add to that";
    return {
      sentence: `In ${regions[0].name}, starting jobs up to ${formatDuration(parameters.slack)} later saves ${saving("later")} of their emissions.`,
      chart: "saving",
      more: [
        `Run at once, they emit ${scores.text("emissions", "at-once")}${power}.`,
        ...(wanted === 0
          ? ["Running or building elsewhere needs a series for a second region."]
          : [
              `With the room that is assumed in the other regions, running elsewhere saves ${saving("elsewhere")}, and both ${saving()}.`,
              `With unlimited capacity${scores.repeats > 1 ? ", in the first repeat" : ""}, the home region alone would save ${shareText(sites[0].saving)}, and ${building}.`,
            ]),
      ],
    };
  },

  tables: tablesOf,

  explain,
};
