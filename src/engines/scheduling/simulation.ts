import { MINUTE } from "../../math/calendar";
import { seededRandom } from "../../math/random";
import { numberColumn } from "../../trace/columns";
import { UsageError } from "../../trace/errors";
import { groupingFields } from "../../trace/grouping-names";
import { Jobs } from "../../trace/jobs";
import type { Outcome } from "./machine";
import {
  KNOWN_AT_SUBMISSION,
  type Policy,
  type PolicyContext,
  type SimulationOptions,
  SUBMITTED_WITH,
} from "./policies/policy";
import { policyContexts } from "./policy-context";
import type { Pools } from "./pools";
import { countPositive, prepareReplay } from "./prepare";
import { scheduleOf, steadyState, sumsOf } from "./schedule";
import { joinPools, type Replay, replay } from "./simulator";

const LEAST_SLACK = 2;

/** What the scheduler recorded for each job. */
export type Records = Outcome & PolicyContext["records"];

/** One replay of a workload, on the machine that its options say unless another is given. */
export function simulation(
  jobs: Jobs,
  options: SimulationOptions,
  policy: Policy<void>,
  onProgress?: (share: number) => void,
  machine?: Pools,
) {
  checkClasses(options.classes);
  const { input: workload, rows, covered, ...prepared } = prepareReplay(jobs, options, machine);
  const input: Replay = { ...workload, correction: options.correction };
  const known = knownOf(jobs.subset(rows), input, options.ownColumns);
  const request = jobs.numbers("requestedTime");
  const allowed = timesAllowed(input.limit, rows, options);
  const deadline = sumsOf(input.submit, allowed);
  const hasRequest = (job: number) => request[rows[job]] > 0;
  const contextOf = policyContexts(input, { known, deadline, hasRequest }, options);
  const noted: { rows: Uint32Array; columns: PolicyContext["records"] }[] = [];
  const outcome = replay(
    input,
    (pool, rows) => {
      const context = contextOf(rows);
      noted.push({ rows, columns: context.records });
      return policy(pool, context);
    },
    onProgress,
  );
  const { submit, runtime, width, pools, poolOf } = workload;
  const wait = sumsOf(outcome.start, submit, -1);
  const { codes, texts } = known.texts("user");
  const timing = {
    submit,
    wait,
    runtime,
    width,
    poolOf,
    allowed,
    user: codes,
    users: texts.length,
    covered,
  };
  const schedule = scheduleOf(timing, pools, options.tau, outcome.start);
  const scored = options.trim === "ends" ? steadyState(schedule) : undefined;
  const standIns = rows.length - countPositive(request, rows);
  return {
    ...prepared,
    standIns,
    rows,
    schedule,
    scored,
    records: { ...outcome, ...joinPools(noted) },
  };
}

/** From each job's submission to its deadline. */
export function timesAllowed(
  limit: Float64Array,
  rows: Uint32Array,
  { seed, slack }: SimulationOptions,
) {
  const random = seededRandom(seed);
  const allowed = new Float64Array(rows.length);
  // Drawn for every row, so that a job's deadline does not depend on which others are left out.
  for (let row = 0, job = 0; job < rows.length; row++) {
    const factor = LEAST_SLACK + (slack - LEAST_SLACK) * random();
    if (row < rows[job]) continue;
    allowed[job] = Math.max(MINUTE, limit[job] * factor);
    job++;
  }
  return allowed;
}

export function checkClasses(classes: string): void {
  const late = groupingFields(classes).find(
    (field) => field !== "" && !KNOWN_AT_SUBMISSION.includes(field),
  );
  if (late) throw new UsageError(`classes cannot hold ${late}, which a scheduler does not know.`);
}

/** What a scheduler may know of the replayed jobs, on the simulation's clock. */
export function knownOf(jobs: Jobs, { submit, limit }: Replay, more: string[] = []): Jobs {
  const data = jobs.pack([...SUBMITTED_WITH, ...more]);
  const columns = {
    ...data.columns,
    submit: numberColumn("Submitted", "time", submit),
    requestedTime: numberColumn("Requested time", "duration", limit),
  };
  return new Jobs({ ...data, columns });
}
