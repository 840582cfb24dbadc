import { MINUTE } from "../../math/calendar";
import { gather } from "../../math/order";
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
import { prepareReplay } from "./prepare";
import { scheduleOf, steadyState } from "./schedule";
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
  const known = knownOf(jobs.subset(rows), input);
  const request = gather(jobs.numbers("requestedTime"), rows);
  const random = seededRandom(options.seed);
  // Drawn for every job, so that a job's deadline does not depend on which others are left out.
  const factors = new Float64Array(jobs.count).map(
    () => LEAST_SLACK + (options.slack - LEAST_SLACK) * random(),
  );
  const allowed = input.limit.map((limit, job) => Math.max(MINUTE, limit * factors[rows[job]]));
  const deadline = input.submit.map((time, job) => time + allowed[job]);
  const contextOf = policyContexts(input, { known, deadline, request }, options);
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
  const wait = outcome.start.map((time, job) => time - submit[job]);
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
  const standIns = request.filter((seconds) => !(seconds > 0)).length;
  return {
    ...prepared,
    standIns,
    rows,
    schedule,
    scored,
    records: { ...outcome, ...joinPools(noted) },
  };
}

function checkClasses(classes: string): void {
  const late = groupingFields(classes).find(
    (field) => field !== "" && !KNOWN_AT_SUBMISSION.includes(field),
  );
  if (late) throw new UsageError(`classes cannot hold ${late}, which a scheduler does not know.`);
}

/** What a scheduler may know of the replayed jobs, on the simulation's clock. */
function knownOf(jobs: Jobs, { submit, limit }: Replay): Jobs {
  const data = jobs.pack(SUBMITTED_WITH);
  const columns = {
    ...data.columns,
    submit: numberColumn("Submitted", "time", submit),
    requestedTime: numberColumn("Requested time", "duration", limit),
  };
  return new Jobs({ ...data, columns });
}
