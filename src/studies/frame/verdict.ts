import { extent, groups } from "d3-array";
import type { Clock } from "../../math/calendar";
import { counted, formatValue, inSentence, listed } from "../../trace/format";
import type { Scores } from "./scores";
import type { Settings, Sweep } from "./settings";

/** The scores at each value of a sweep that has been run. */
export type Swept = Sweep & { points: { value: number; scores: Scores }[] };

/** The method against the best baseline, on each metric that it is judged by. */
export function verdictOn(scores: Scores, judgedBy: string[], isRandom: boolean): string[] {
  const sentences = judgedBy.flatMap((metric, place) => {
    const rival = scores.best(metric, "baseline");
    if (!rival || Number.isNaN(scores.mean(metric))) return [];
    const { verdict, difference, low, high } = scores.against(metric, rival.id);
    const [ofMethod, other] = [scores.text(metric), scores.text(metric, rival.id)];
    const figures =
      ofMethod === other
        ? `about ${ofMethod}, and ${scores.formatDifference(metric, Math.abs(difference))} apart`
        : `${ofMethod} against ${other}`;
    const outcome = {
      beats: `beats the best baseline, ${rival.name}: ${figures}`,
      loses: `loses to ${rival.name}: ${figures}`,
      unclear: `does not differ significantly from the best baseline, ${rival.name}: ${figures}`,
      ties: `ties with ${rival.name}, at ${scores.text(metric)}`,
    }[verdict];
    const who = place === 0 ? `the method (${scores.method.name})` : "it";
    const interval =
      place === 0 && low < high
        ? [
            `Over ${counted(scores.repeats, "repeat")}, the 95% confidence interval of the difference is ${scores.formatDifference(metric, low)} to ${scores.formatDifference(metric, high)}.`,
          ]
        : [];
    return [`On ${scores.name(metric)}, ${who} ${outcome}.`, ...interval];
  });
  const isSingleRun = isRandom && scores.repeats === 1;
  const baselines = scores.policies.filter(({ role }) => role === "baseline");
  const rivals = baselines.map(({ id }) =>
    judgedBy.map((metric) => scores.against(metric, id).verdict),
  );
  const results = baselines.map(({ id }) =>
    judgedBy.map((metric) => scores.text(metric, id)).join(),
  );
  const isCompromise =
    rivals.flat().includes("loses") && rivals.every((each) => each.includes("beats"));
  const compromise = "It is a compromise: it beats each baseline on at least one of these metrics.";
  return [
    ...sentences,
    ...(baselines.length > 1 && new Set(results).size === 1
      ? ["On these data the baselines all give the same result."]
      : []),
    ...(isCompromise ? [compromise] : []),
    ...(isSingleRun ? ["This is one random run, so the differences may be due to chance."] : []),
  ];
}

/** Matches an error's last sentence, which is advice on what to change. */
const ADVICE = /(?<=\.) ([^.]|\.\d)*\.$/;

const SWEPT_VERDICTS = {
  beats: "beats every baseline",
  loses: "loses",
  unclear: "does not differ significantly from the best baseline",
  ties: "ties with the best baseline",
};

function trendOf(all: Scores[], metric: string): string {
  const [least = NaN, most = NaN] = extent(all, (scores) => scores.mean(metric));
  const [low, high] = [least, most].map((value) => all[0].format(metric, value));
  const [first, last] = [all[0].text(metric), all[all.length - 1].text(metric)];
  if (low === high) return `stays at about ${low}`;
  const isWithinEnds = [low, high].every((end) => end === first || end === last);
  return isWithinEnds ? `goes from ${first} to ${last}` : `varies between ${low} and ${high}`;
}

export function verdictOnSweep({ parameter, points }: Swept, metric: string, clock: Clock) {
  const at = ({ value }: Swept["points"][0]) =>
    formatValue(value, parameter.unit ?? "number", clock);
  const [first, last] = [points[0], points[points.length - 1]];
  const isUnchanged = points.every(({ scores }) =>
    scores.columns.every(({ key }) => Object.is(scores.mean(key), first.scores.mean(key))),
  );
  if (isUnchanged && points.length > 1)
    return [
      `From ${at(first)} to ${at(last)}, ${inSentence(parameter.label)} makes no difference to the method.`,
    ];
  const byVerdict = groups(points, ({ scores }) => {
    const rival = scores.best(metric, "baseline");
    return rival ? scores.against(metric, rival.id).verdict : "ties";
  });
  const where = (some: Swept["points"]) =>
    some.length > 1 && byVerdict.length === 1
      ? byVerdict[0][0] === "unclear"
        ? "any value"
        : "every value"
      : listed.format(some.map(at));
  const stretch = points.length > 1 ? `from ${at(first)} to ${at(last)}` : `at ${at(first)}`;
  const trend =
    points.length > 1
      ? trendOf(
          points.map(({ scores }) => scores),
          metric,
        )
      : `is ${first.scores.text(metric)}`;
  return [
    `With ${inSentence(parameter.label)} ${stretch}, the method's result for ${first.scores.name(metric)} ${trend}.`,
    `It ${byVerdict.map(([verdict, some]) => `${SWEPT_VERDICTS[verdict]} at ${where(some)}`).join("; it ")}.`,
  ];
}

/** The values of a sweep that have no result, and why the first has none. */
export function infeasibleValues({ parameter, values }: Sweep, settings: Settings, clock: Clock) {
  const refused = values.flatMap((value, i) => {
    const reason = settings[i + 1];
    const at = formatValue(value, parameter.unit ?? "number", clock);
    return typeof reason === "string" ? { at, cause: reason.replace(ADVICE, "") } : [];
  });
  if (refused.length === 0) return [];
  const [{ at, cause }] = refused;
  return [
    `There is no result at ${listed.format(refused.map((each) => each.at))}.`,
    refused.length > 1 ? `At ${at}: ${cause}` : cause,
  ];
}
