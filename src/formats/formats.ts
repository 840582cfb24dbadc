import { describesCluster } from "./cluster/recognise";
import type { Reader } from "./format";
import { isSwf } from "./swf/recognise";

/** The first that recognises a file reads it. Each loads its code only then. */
export const READERS: Reader[] = [
  {
    id: "parquet",
    title: "Parquet",
    tabular: true,
    recognises: (head) => head.startsWith("PAR1"),
    load: async () => (await import("./table/parquet")).readParquet,
  },
  {
    id: "xlsx",
    title: "Excel workbook",
    tabular: true,
    recognises: (head) => head.startsWith("PK\x03\x04"),
    load: async () => (await import("./table/xlsx")).readXlsx,
  },
  {
    id: "json",
    title: "JSON or JSON lines",
    tabular: true,
    recognises: (head) => /^(#.*[\r\n]+)*\s*((\[\s*)?\{\s*["}]|\[\s*[[\]])/.test(head),
    load: async () => (await import("./table/json")).readJson,
  },
  {
    id: "swf",
    title: "Standard Workload Format",
    recognises: isSwf,
    load: async () => (await import("./swf/read")).readSwf,
  },
  {
    id: "jobcomp",
    title: "Slurm jobcomp",
    recognises: (head) => /^JobId=\d+ UserId=/m.test(head),
    load: async () => (await import("./slurm/jobcomp")).readJobcomp,
  },
  {
    id: "pbs",
    title: "PBS or Torque accounting",
    recognises: (head) =>
      /^\d\d\/\d\d\/\d{4} [\d:.]{8,15};[A-Za-z];[^;\n]*;([\w.]+=|$)/m.test(head),
    load: async () => (await import("./schedulers/pbs")).readPbs,
  },
  {
    id: "lsf",
    title: "LSF lsb.acct",
    recognises: (head) => /^"[A-Z_]+\d?" "\d[\d.]*" \d+ /m.test(head),
    load: async () => (await import("./schedulers/lsf")).readLsf,
  },
  {
    id: "grid-engine",
    title: "Grid Engine accounting",
    recognises: (head) =>
      /:(-?[\d.]+:){24}/.test(head) && /^([^:\n]*:){7,20}(-?[\d.]+:){24}/m.test(head),
    load: async () => (await import("./schedulers/grid-engine")).readAccounting,
  },
  {
    id: "qacct",
    title: "Grid Engine qacct -j",
    recognises: (head) => /^jobnumber +\d/m.test(head) && /^qsub_time +\S/m.test(head),
    load: async () => (await import("./schedulers/grid-engine")).readQacct,
  },
  {
    id: "htcondor",
    title: "HTCondor history",
    recognises: (head) => /^(ClusterId|QDate) = \d/im.test(head),
    load: async () => (await import("./schedulers/htcondor")).readHistory,
  },
  {
    id: "delimited",
    title: "CSV or other delimited text",
    tabular: true,
    recognises: () => true,
    load: async () => (await import("./table/delimited")).readDelimited,
  },
];

/** It is no format of a dataset, so it cannot be chosen as one. */
const CLUSTER: Reader = {
  id: "cluster",
  title: "Cluster description",
  recognises: describesCluster,
  load: async () => (await import("./cluster/read")).readCluster,
};

/** A `format` that names no reader names a layout, and so needs a tabular reader. */
export function readerFor(head: string, format?: string, findsCluster = false): Reader {
  if (findsCluster && CLUSTER.recognises(head)) return CLUSTER;
  const candidates = READERS.filter(({ tabular }) => tabular || !format);
  return (
    READERS.find(({ id }) => id === format) ??
    (candidates.find(({ recognises }) => recognises(head)) as Reader)
  );
}
