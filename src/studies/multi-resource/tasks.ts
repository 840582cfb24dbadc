import { greatest, sum } from "d3-array";
import { logNormalDraws, type Random } from "../../math/random";
import { counted, formatValue, listed } from "../../trace/format";
import { assumed, type Source, synthetic } from "../frame/sources";
import type { TrialContext } from "../frame/study";
import { sharesOf } from "../inputs/resources";
import { arrivalsOf, classesBy, numbered, runtimesOf } from "../inputs/slice";
import { usagesOf } from "../inputs/usage";
import { type Assumptions, KINDS, OWNERS, PARENTS, QUEUES } from "./declaration";
import { idleIn } from "./idle";
import { stepsOf, type Task } from "./model";
import { checkProfiles, madeUpProfiles, recordedProfiles, USES } from "./profiles";
import { sizedSlice } from "./sizes";

/** The standard deviation, between classes, of the logarithm of synthetic memory per processor. */
const MEMORY_SPREAD = 0.6;
/** Unknown memory never binds. Policies that go by memory then go by CPU. */
const NEGLIGIBLE_MEMORY = 1e-3;

export function tasksOf(context: TrialContext, parameters: Assumptions) {
  const { jobs, random } = context;
  checkProfiles(jobs);
  const { slice, node, cpu, memory, gpus } = sizedSlice(jobs, parameters);
  const isRecorded = idleIn(jobs).length > 0;
  const measured = [cpu, memory, gpus].filter((each) => each !== undefined);
  const [users, queues, likes, parents] = [OWNERS, QUEUES, KINDS, PARENTS].map((fields) =>
    classesBy(slice, fields),
  );
  const kinds = numbered(
    likes.codes.map((like, task) =>
      [like, ...measured.map(({ requests }) => requests[task])].join(),
    ),
  ).codes;

  const shares = measured.map((resource) => sharesOf(slice, resource));
  const standIn = () =>
    isRecorded
      ? shares[0].map((share) => share * NEGLIGIBLE_MEMORY)
      : syntheticMemory(shares[0], kinds, random);
  if (!memory) shares.splice(1, 0, standIn());
  const runtimes = runtimesOf(slice, parameters.length);
  const { runtime } = runtimes;
  const scarcest = greatest(shares, (each) => sum(each, (size, task) => size * runtime[task]));
  const arrivals = arrivalsOf(
    slice,
    { runtime, size: scarcest ?? shares[0] },
    parameters.load * parameters.servers,
  );
  const shapes = { kinds, usages: usagesOf(context), noise: parameters.noise, random };
  const uses = USES.map((use) =>
    isRecorded ? recordedProfiles(slice, use) : madeUpProfiles(use, shapes),
  );

  const tasks = kinds.map((kind, order): Task => {
    const request = shares.map((each) => each[order]);
    // GPUs are held throughout.
    const inUse = (r: number) => uses[r]?.profiles[order] ?? uses[0].profiles[order].map(() => 1);
    const profile = request.map((amount, r) => inUse(r).map((share) => share * amount));
    return {
      order,
      kind,
      request,
      profile,
      usage: stepsOf(profile, runtime[order]),
      submit: arrivals.submit[order],
      runtime: runtime[order],
      user: users.codes[order],
      queue: queues.codes[order],
      parent: parents.field ? parents.codes[order] : -1,
    };
  });

  const sizes = measured.map(
    ({ name, unit, capacity }) => `${formatValue(capacity, unit, jobs.clock)} of ${name}`,
  );
  const by = (what: string, { field, names }: typeof users) =>
    counted(names.length, what) + (field && field !== what ? ` (by ${field})` : "");
  const sources: Source[] = [
    slice.sources.jobs,
    slice.sources.cpu,
    (memory && slice.sources.memory) ??
      (isRecorded
        ? assumed("Memory", "never a constraint, as the log does not record its use")
        : synthetic(
            "Memory",
            "requests drawn for each class, around the same share of a server as its CPU",
          )),
    ...uses.slice(0, isRecorded && !memory ? 1 : 2).flatMap((use) => use.sources),
    ...(isRecorded && shapes.usages
      ? [assumed("Series", "not used, as the log records its jobs' own use")]
      : []),
    runtimes.source,
    arrivals.source,
    {
      input: "Cluster",
      standing: "assumed",
      detail: `${counted(parameters.servers, "server")} with ${listed.format(sizes)}${node ? `, like a node ${node}` : ""}, shared by ${by("user", users)} in ${by("queue", queues)} of equal guarantees`,
    },
  ];
  const unused = [
    ...(slice.memory ? [] : ["serverMemory"]),
    ...(gpus ? [] : ["serverGpus"]),
    ...(isRecorded ? ["noise"] : []),
  ];
  return { tasks, sources, unused, users };
}

function syntheticMemory(cpu: Float64Array, kinds: number[], random: Random): Float64Array {
  const draw = logNormalDraws(random, -(MEMORY_SPREAD ** 2) / 2, MEMORY_SPREAD);
  const factors: number[] = [];
  return cpu.map((share, task) => {
    factors[kinds[task]] ??= draw();
    return Math.min(1, share * factors[kinds[task]]);
  });
}
