import { greatest, groups, mean, range, sum } from "d3-array";
import { HOUR } from "../../math/calendar";
import { counted, formatNumber } from "../../trace/format";
import type { Policy } from "../frame/scores";
import { byPolicy, runEachPolicy, type Study } from "../frame/study";
import { occupiedIntervals, peakOf } from "../inputs/overlaps";
import {
  type Admits,
  admissionRules,
  admit,
  type Pool,
  rejectedOf,
  type Session,
} from "./admission";
import { type Assumptions, JOBS, type MetricId } from "./declaration";
import { type Detail, explain, type Frames } from "./figures";
import { qualityAt, render } from "./rendering";
import { sessionsOf, takesRecorded } from "./sessions";

const TOLERATED_REJECTION = 0.05;
const SIZES_CHARTED = 12;

type Admitter = Policy & { admits: Admits; pool: Pool };

function admittersFor(pool: Assumptions): Admitter[] {
  const rules = admissionRules(pool.risk, pool.active / (pool.active + pool.idle));
  const isPacking = pool.placement === "pack";
  return [
    { id: "statistical", name: "Statistical", role: "method", admits: rules.statistical, pool },
    {
      id: "other-placement",
      name: isPacking ? "Same, spread out" : "Same, packed",
      role: "variant",
      admits: rules.statistical,
      pool: { ...pool, placement: isPacking ? "spread" : "pack" },
    },
    { id: "peak", name: "Peak", role: "baseline", admits: rules.peak, pool },
    { id: "dedicated", name: "Dedicated", role: "baseline", admits: rules.dedicated, pool },
    { id: "best-effort", name: "Best effort", role: "baseline", admits: rules.bestEffort, pool },
  ];
}

const rejectedWith = (sessions: Session[], { admits, pool }: Admitter, gpus: number) =>
  rejectedOf(admit(sessions, admits, { ...pool, gpus }));

/**
 * Searches by doubling and then bisection. NaN if too many sessions are of a kind that is never
 * admitted.
 */
function gpusNeeded(sessions: Session[], admitter: Admitter): number {
  const isEnough = (gpus: number) => rejectedWith(sessions, admitter, gpus) < TOLERATED_REJECTION;
  const hopeless = sessions.filter(({ kind }) => !admitter.admits([kind])).length;
  if (hopeless >= TOLERATED_REJECTION * sessions.length) return NaN;
  let [few, enough] = [0, 1];
  while (!isEnough(enough)) [few, enough] = [enough, 2 * enough];
  while (enough - few > 1) {
    const middle = (few + enough) >> 1;
    if (isEnough(middle)) enough = middle;
    else few = middle;
  }
  return enough;
}

/** The admitted sessions, by GPU. */
function placed(sessions: Session[], admitter: Admitter) {
  const places = admit(sessions, admitter.admits, admitter.pool);
  const gpus = groups(sessions.keys(), (i) => places[i]).flatMap(([gpu, indices]) =>
    gpu < 0 ? [] : [indices.map((i) => sessions[i])],
  );
  return { places, gpus };
}

/** Recorded jobs have no frames, and so no quality. */
function simulateRecorded(sessions: Session[], admitter: Admitter): ReturnType<typeof simulate> {
  const { places, gpus } = placed(sessions, admitter);
  const spells = gpus.flatMap((onGpu) =>
    occupiedIntervals(onGpu.map(({ start, end }) => [start, end, 1])),
  );
  const busy = sum(spells, ({ seconds }) => seconds);
  const metrics = {
    rejected: rejectedOf(places),
    poorTime: NaN,
    quality: NaN,
    acceptable: NaN,
    gpuHours: busy / HOUR,
    gpuShare: busy / sum(gpus.flat(), ({ start, end }) => end - start),
    gpusNeeded: gpusNeeded(sessions, admitter),
  };
  return { metrics, worstSession: () => undefined, admitter };
}

export function simulate(sessions: Session[], admitter: Admitter, parameters: Assumptions) {
  const { places, gpus } = placed(sessions, admitter);
  const results = gpus.map((onGpu) => {
    const totals = onGpu.map((session, place) => ({
      own: onGpu,
      place,
      session,
      time: 0,
      quality: 0,
      poor: 0,
    }));
    const busy = render(onGpu, parameters, (i, from, to, frames) => {
      const quality = qualityAt(frames, onGpu[i].kind, parameters.slowest);
      totals[i].time += to - from;
      totals[i].quality += (to - from) * quality;
      if (quality < parameters.acceptable) totals[i].poor += to - from;
    });
    return { busy, totals };
  });
  const all = results.flatMap(({ totals }) => totals);
  // A session that is never active counts as having full quality.
  const qualities = all.map(({ time, quality }) => (time > 0 ? quality / time : 1));
  const metrics: Record<MetricId, number> = {
    rejected: rejectedOf(places),
    poorTime: sum(all, ({ poor }) => poor) / sum(all, ({ time }) => time) || 0,
    quality: mean(qualities) ?? NaN,
    acceptable:
      mean(qualities, (quality) => Number(quality >= parameters.acceptable - 1e-9)) ?? NaN,
    gpuHours: sum(results, ({ busy }) => busy) / HOUR,
    gpuShare:
      sum(results, ({ busy }) => busy) / sum(all, ({ session }) => session.end - session.start),
    gpusNeeded: gpusNeeded(sessions, admitter),
  };
  function worstSession(): Frames | undefined {
    const worst = greatest(all, ({ time, quality }) => time - quality + time * 1e-9);
    if (!worst) return undefined;
    const spells: Frames["spells"] = [];
    render(worst.own, parameters, (i, from, to, frames) => {
      if (i === worst.place) spells.push({ from, to, frames });
    });
    return { session: worst.session, spells };
  }
  return { metrics, worstSession, admitter };
}

export const study: Study<Assumptions, MetricId, Detail> = {
  chosen: ({ jobs }, parameters) => ({
    jobs: takesRecorded(jobs, parameters) ? JOBS.recorded : JOBS.madeUp,
  }),

  trial(context, parameters) {
    const { sessions, sources, unused, recorded } = sessionsOf(context, parameters);
    // Best effort checks only a GPU's memory, which logs do not record.
    const admitters = admittersFor(parameters).filter(
      ({ id }) => !recorded || id !== "best-effort",
    );
    const outcomes = runEachPolicy(admitters, context, (admitter) =>
      (recorded ? simulateRecorded : simulate)(sessions, admitter, parameters),
    );
    function detail(): Detail {
      const most = Math.max(
        parameters.gpus,
        ...outcomes.map(({ metrics }) => metrics.gpusNeeded || 0),
      );
      const sizes = [
        ...new Set(range(1, SIZES_CHARTED + 1).map((i) => Math.ceil((most * i) / SIZES_CHARTED))),
      ];
      const runs = byPolicy(outcomes, ({ admitter, worstSession }) => ({
        rejected: sizes.map((gpus) => rejectedWith(sessions, admitter, gpus)),
        worst: worstSession(),
      }));
      const peak = peakOf(sessions.map(({ start, end }) => [start, end, 1]));
      return { sizes, runs, peak, recorded: recorded && { ...recorded, jobs: sessions.length } };
    }
    return { outcomes, sources, unused, detail };
  },

  answer({ scores, parameters, detail: { peak, recorded } }) {
    const pool = counted(parameters.gpus, "GPU");
    const needed = `${counted(scores.mean("gpusNeeded"), "GPU")}, against ${scores.text("gpusNeeded", "dedicated")} with a GPU each`;
    const chart = "gpusNeeded";
    if (recorded)
      return {
        sentence: `To start more than 95% of ${counted(recorded.jobs, "small GPU job")} without a wait, sharing needs ${needed}.`,
        chart,
        more: [
          `These jobs take one GPU or part of one, and up to ${formatNumber(peak)} would run together. A pool of ${pool} would turn away ${scores.text("rejected")}.`,
          recorded.isMetered
            ? "Sharing assumes that they fit in a GPU's memory together, which the log does not record."
            : "The log does not record how busy they kept their GPUs, so only jobs that asked for part of a GPU share one.",
        ],
      };
    return {
      sentence: Number.isNaN(scores.mean(chart))
        ? "No number of GPUs is enough for statistical admission, since one kind of session overloads a GPU by itself."
        : `To reject under 5% of the sessions, statistical admission needs ${needed}.`,
      chart,
      more: [
        `With ${pool}, it rejects ${scores.text("rejected")}, and quality is poor for ${scores.text("poorTime")} of the time spent interacting. Best effort rejects ${scores.text("rejected", "best-effort")}, with poor quality for ${scores.text("poorTime", "best-effort")} of that time.`,
        `The number of GPUs needed depends on bursts: at the peak, ${counted(peak, "session")} would be open.`,
      ],
    };
  },

  explain,
};
