import { sum } from "d3-array";
import type { Result, RunView } from "../../../contracts/analysis";
import {
  describeMisfits,
  describeSite,
  mostHelpfulExport,
} from "../../../engines/cluster/describe";
import { completed } from "../../../engines/cluster/infer/complete";
import { MILLI } from "../../../engines/cluster/nodes";
import { siteOf } from "../../../engines/cluster/site";
import { workloadOf } from "../../../engines/cluster/workload";
import { findingsAndOthers, findingsTable } from "../../../figures/findings";
import { columnsOf, type Table } from "../../../figures/table";
import { TABLE_IDS, type TableId, tableCalled } from "../../../trace/cluster/tables";
import type { Jobs } from "../../../trace/jobs";
import type { ClusterParameters } from "./declaration";

const SHOWN_BY_LOG: TableId[] = ["nodes", "partitions", "outages"];

export function run(jobs: Jobs, { cluster }: ClusterParameters): Result<undefined> {
  const { clock } = jobs;
  jobs.requireAny();
  const description = completed(jobs, cluster);
  const site = siteOf(description.tables, clock);
  const workload = workloadOf(jobs, site);
  const helpful = mostHelpfulExport(description);
  const misfits = describeMisfits(jobs, workload);

  function tableOf(id: TableId): Table {
    const { title, columns, key, exportedBy } = tableCalled(id);
    const rows = description.tables[id];
    const names = Object.keys(columns);
    const column = (name: string) => ({ key: name, label: name, unit: "text" as const });
    return {
      id,
      title,
      hint: description.inferred.includes(id)
        ? `${SHOWN_BY_LOG.includes(id) ? "Inferred from the log" : "Guessed"}. The real ones are in ${exportedBy}`
        : `From ${cluster?.origins?.[id] ?? "the description"}`,
      clock,
      sortable: true,
      columns: names.filter((name) => name === key[0] || rows.some((row) => row[name])).map(column),
      allColumns: names.map(column),
      rows: rows.map((row) => Object.fromEntries(names.map((name) => [name, row[name] ?? ""]))),
    };
  }

  const unmodelled = (cluster?.unmodelled ?? []).map((setting) => ({ setting }));
  const notFollowed = {
    id: "unmodelled",
    title: "Settings that a replay does not follow",
    clock,
    columns: columnsOf({ setting: ["Setting", "text"] }),
    rows: unmodelled,
  };
  return {
    values: {
      nodes: site.nodes.names.length,
      cpus: sum(site.nodes.cpus) / MILLI,
      gpus: sum(site.nodes.gpus) / MILLI,
      jobsThatFitNowhere: sum(workload.misfits.values(), ({ length }) => length),
    },
    tables: [
      findingsTable(clock, {
        Cluster: [
          ...describeSite(site, description),
          ...(helpful ? [`The export that would help most is ${helpful}.`] : []),
        ],
        ...(misfits.length > 0 && { "Jobs that fit nowhere": misfits }),
      }),
      ...TABLE_IDS.map(tableOf),
      ...(unmodelled.length > 0 ? [notFollowed] : []),
    ],
    columns: {},
    notes: ["An empty cell is unset. RealMemory is in MiB, and dates are in the log's time zone."],
    model: undefined,
  };
}

export const present = ([{ result }]: RunView<ClusterParameters, undefined>[]) => ({
  tables: findingsAndOthers(result.tables),
});
