import type { TableId } from "../../trace/cluster/tables";
import { type Description, isUnset } from "./description";

// What would move waits, and a replay does not follow. Each pattern matches the harmless values.

const ZERO = /^(0|00:00:00|0\.0*)$/;
const NO = /^no$/i;

const SETTINGS: Record<string, RegExp> = {
  PriorityFlags: /^(max_tres|fair_tree)$/i,
  PriorityWeightAssoc: ZERO,
  PrioritySiteFactorPlugin: /none$/,
  PriorityUsageResetPeriod: /^$/,
  PreemptMode: /^(off|requeue|cancel)$/i,
  PreemptExemptTime: ZERO,
  PreemptParameters: /^$/,
  SelectTypeParameters:
    /^cr_(cpu|core|socket|memory|one_task_per_core|core_default_dist_block)(_memory)?$/i,
  SchedulerParameters:
    /^(bf_(continue|max_time|yield_\w+)|max_(sched_time|rpc_cnt|script_size|array_tasks)|sched_min_interval|batch_sched_delay|kill_invalid_depend|nohold_on_prolog_fail|enable_user_top)(=|$)/i,
  TopologyPlugin: /\/(none|default|flat)$/,
  SuspendTime: /^-1/,
  Licenses: /^$/,
  DownNodes: /^$/,
};

const LIMITS = Object.fromEntries(
  "GrpTRESMins GrpSubmit GrpWall GrpJobsAccrue MaxTRESMins MaxTRESPerNode MaxSubmit MaxSubmitPU MaxSubmitPA MaxJobsAccrue MaxJobsAccruePU MaxJobsAccruePA MaxTRESRunMinsPU MaxTRESRunMinsPA UsageThres LimitFactor"
    .split(" ")
    .map((name) => [name, /^$/]),
);

const OF_ROWS: Partial<Record<TableId, Record<string, RegExp>>> = {
  partitions: {
    OverSubscribe: /^(no|exclusive|force:1)$/i,
    ExclusiveUser: NO,
    LLN: NO,
    MaxCPUsPerNode: /^$/,
    GraceTime: ZERO,
    PreemptMode: SETTINGS.PreemptMode,
    State: /^up$/i,
  },
  accounts: LIMITS,
  qos: {
    ...LIMITS,
    GraceTime: ZERO,
    PreemptExemptTime: ZERO,
    PreemptMode: /^(cluster|off|requeue|cancel)$/i,
    Flags: /^(DenyOnLimit|Partition\w+)$/i,
  },
  outages: {
    Flags: /^(?!(hourly|daily|weekly|weekday|weekend|time_float|flex|magnetic|replace))/i,
    Licenses: /^$/,
  },
};

const harmful = (value: string | undefined, harmless: RegExp) =>
  (value ?? "").split(",").filter((item) => !isUnset(item) && !harmless.test(item));

export function noteUnmodelledSetting(key: string, value: string, file: Description): void {
  for (const [name, harmless] of Object.entries(SETTINGS))
    if (name.toLowerCase() === key.toLowerCase())
      for (const item of harmful(value, harmless)) file.unmodelled.add(`${name}=${item}`);
}

const OWNERS = { partitions: "partition", accounts: "account", qos: "QOS", outages: "reservation" };

/** `cells` are by key in lower case. */
export function noteUnmodelled(
  table: keyof typeof OWNERS,
  row: string | undefined,
  cells: Record<string, string | undefined>,
  file: Description,
): void {
  for (const [name, harmless] of Object.entries(OF_ROWS[table] ?? {})) {
    const items = harmful(cells[name.toLowerCase()], harmless);
    if (items.length > 0) file.unmodelled.add(`${name}=${items} of ${OWNERS[table]} ${row}`);
  }
}
