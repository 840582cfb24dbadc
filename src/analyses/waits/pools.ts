import { poolCodes, poolsIn } from "../../engines/resources/contention";
import { cached } from "../../math/cache";
import { tallyOf } from "../../query/aggregates";
import { inClasses, unsliced } from "../../query/row-set";
import { hostIndexOf } from "../../trace/hosts";
import type { Jobs } from "../../trace/jobs";

export const isPartitioned = (log: Jobs) => log.has("partition") || poolsIn(log).names.length > 1;

/** 1 for each node on which a job of these pools ran. */
export const nodesIn = cached((log: Jobs, pools: number[]) => {
  const { codes, texts } = log.texts("hosts");
  const rows = unsliced(inClasses(poolCodes(log, log), poolsIn(log).names.length, pools));
  const { names, starts, firsts, ends } = hostIndexOf(texts);
  const isUsed = new Uint8Array(names.length);
  for (const [list, jobs] of tallyOf(rows, codes, texts.length).entries())
    for (let run = starts[list]; jobs > 0 && run < starts[list + 1]; run++)
      isUsed.fill(1, firsts[run], ends[run]);
  return isUsed;
});
