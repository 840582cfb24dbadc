import { MINUTE } from "../../math/calendar";
import { gather } from "../../math/order";
import { seededRandom } from "../../math/random";
import { fieldsBehind } from "../../result/grouping-names";
import { numberColumn } from "../../trace/columns";
import { UsageError } from "../../trace/errors";
import { Jobs } from "../../trace/jobs";
import type { Outcome } from "./engine/machine";
import { joinPools, type Replay, replay } from "./engine/simulator";
import { KNOWN_AT_SUBMISSION, SUBMITTED_WITH } from "./known";
import { labsOf } from "./labs";
import { asksForDeadlines, type SimulateParameters } from "./parameters";
import { easy, fcfs } from "./policies/backfilling";
import { POLICIES } from "./policies/list";
import type { Lab } from "./policies/policy";
import type { Pools } from "./pools";
import { prepareReplay } from "./prepare";
import { scheduleOf, steadyState } from "./schedule";

const LEAST_SLACK = 2;

/** What the scheduler noted of each job. */
export type Records = Outcome & Lab["records"];

/** One replay of a workload, on the machine that its parameters say unless another is given. */
export function simulation(
  jobs: Jobs,
  parameters: SimulateParameters,
  onProgress?: (share: number) => void,
  machine?: Pools,
) {
  checkOrders(parameters);
  const { input: workload, rows, covered, ...prepared } = prepareReplay(jobs, parameters, machine);
  const input: Replay = { ...workload, correction: parameters.correction };
  const known = knownOf(jobs.subset(rows), input);
  const request = gather(jobs.numbers("requestedTime"), rows);
  const random = seededRandom(parameters.seed);
  // Drawn for every job, so that none's deadline depends on which are left out.
  const factors = new Float64Array(jobs.count).map(
    () => LEAST_SLACK + (parameters.slack - LEAST_SLACK) * random(),
  );
  const allowed = input.limit.map((limit, job) => Math.max(MINUTE, limit * factors[rows[job]]));
  const deadline = input.submit.map((time, job) => time + allowed[job]);
  const labOf = labsOf(input, { known, deadline, request }, parameters);
  const noted: { rows: Uint32Array; columns: Lab["records"] }[] = [];
  const outcome = replay(
    input,
    (pool, rows) => {
      const lab = labOf(rows);
      noted.push({ rows, columns: lab.records });
      return POLICIES[parameters.policy](pool, lab);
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
  const schedule = scheduleOf(timing, pools, parameters.tau, outcome.start);
  const scored = parameters.trim === "ends" ? steadyState(schedule) : undefined;
  const standIns = request.filter((seconds) => !(seconds > 0)).length;
  if (standIns > 0 && asksForDeadlines(parameters))
    prepared.notes.push(
      "Where the run time stands in for a request, it also sets the deadline, and so leaks to the scheduler.",
    );
  return { ...prepared, rows, schedule, scored, records: { ...outcome, ...joinPools(noted) } };
}

/** A setting that the policy would ignore is refused, lest its result be taken for the setting's. */
function checkOrders({ policy, classes, ...given }: SimulateParameters): void {
  const takesOrders = POLICIES[policy] === easy || POLICIES[policy] === fcfs;
  const ignored = [
    ...(takesOrders
      ? []
      : (["order", "backfill", "orderEstimate", "patience", "refresh"] as const)),
    ...(policy === "fcfs" ? (["backfill"] as const) : []),
    ...(policy === "conservative" ? (["ageing"] as const) : []),
  ].find((name) => given[name] !== undefined);
  if (ignored)
    throw new UsageError(
      `The policy ${policy} has no use for ${ignored}. Leave it unset, or choose easy.`,
    );
  const late = fieldsBehind(classes).find(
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
