import { cellReader } from "../formats/write/csv";
import { WRITERS, type Writing, writeTrace } from "../formats/write/writers";
import type { Cell } from "../trace/columns";
import { checkChoice, checkOptions, didYouMean, UsageError } from "../trace/errors";
import { counted } from "../trace/format";
import { describeLines } from "../trace/row-account";
import type { RowTally, TraceInfo } from "../trace/trace";
import type { Rule } from "./saved";
import { Workspace } from "./workspace";

export type OnWarning = (message: string) => void;

/** Each dataset's workspace, kept out of the public API. */
const workspaces = new WeakMap<Dataset, Workspace>();

export const workspaceIn = (dataset: Dataset): Workspace => {
  const workspace = workspaces.get(dataset);
  if (workspace) return workspace;
  throw new UsageError("That is not a dataset. Give what open resolves to.");
};

export function datasetOf(workspace: Workspace, warnings = warningsOf(workspace)): Dataset {
  const dataset = new Dataset(workspace.info, workspace.jobs.count, warnings);
  workspaces.set(dataset, workspace);
  return dataset;
}

/** A workspace with the same columns, rules and runs, which can be changed independently. */
export function copyOf(workspace: Workspace): Workspace {
  const copy = new Workspace(workspace.trace, workspace.results, workspace.tables);
  const { computed, rules } = workspace.state;
  copy.setRuns([...workspace.runs.all]);
  copy.setComputed(computed, rules);
  return copy;
}

export function ruleOf(expression: string): Rule {
  if (typeof expression === "string") return { name: expression, expression, enabled: true };
  throw new UsageError('A filter is an expression as text, such as "wait > 1h".');
}

export function warningsOf({ info: { rows, warnings }, jobs }: Workspace): string[] {
  const describeTally = (verb: string) => (tally: RowTally) =>
    `${verb} ${counted(tally.count, "row")} (${tally.reason}): ${describeLines(tally, rows)}.`;
  return [
    ...rows.leftOut.map(describeTally("Left out")),
    ...rows.folded.map(describeTally("Folded")),
    ...warnings,
    ...(jobs.count === 0 ? ["No job matches the filter."] : []),
  ];
}

/** A job trace, a series, a matrix or a table. It never changes. */
export class Dataset {
  /** Its name, kind and format, what its header says, and what became of each row. */
  readonly info: TraceInfo;
  /** The number of jobs, or rows, that the filters keep. */
  readonly count: number;
  readonly warnings: readonly string[];

  constructor(info: TraceInfo, count: number, warnings: string[]) {
    this.info = info;
    this.count = count;
    this.warnings = warnings;
  }

  get columnNames(): string[] {
    return workspaceIn(this).state.fields.map(({ key }) => key);
  }

  /** A copy of a column of numbers, with NaN for unknown. Times and durations are in seconds. */
  numbers(name: string): Float64Array {
    const column = this.#column(name);
    if (column.kind === "number") return new Float64Array(column.values);
    throw new UsageError(`${name} holds text. Read it with cells.`);
  }

  /** Any column, with null for unknown. `hosts` has every name, with commas between. */
  cells(name: string): Cell[] {
    const cellIn = cellReader(workspaceIn(this).jobs, name, this.#column(name));
    return Array.from({ length: this.count }, (_, row) => cellIn(row));
  }

  /** The jobs for which an expression holds, or all of several. */
  where(expressions: string | string[]): Dataset {
    const workspace = copyOf(workspaceIn(this));
    workspace.setRules([...workspace.state.rules, ...[expressions].flat().map(ruleOf)]);
    return datasetOf(workspace, [...new Set([...this.warnings, ...warningsOf(workspace)])]);
  }

  /** As CSV, SWF or a Batsim workload in pieces of text, or as Parquet in pieces of bytes. */
  write<To extends Writing["to"]>(
    options: Writing & { to: To; onWarning?: OnWarning },
  ): Iterable<To extends "parquet" ? Uint8Array : string>;
  write(options: Writing & { onWarning?: OnWarning }): Iterable<Uint8Array | string> {
    checkOptions(options, ["to", "anonymise", "resample", "onWarning"]);
    checkChoice("to", options.to, Object.keys(WRITERS));
    const { onWarning, ...writing } = options;
    const warn = (message: string) => onWarning?.(`${this.info.name}: ${message}`);
    return writeTrace(workspaceIn(this).jobs, this.info, writing, warn);
  }

  #column(name: string) {
    const column = workspaceIn(this).jobs.find(name);
    if (column) return column;
    const names = this.columnNames;
    throw new UsageError(
      `There is no column called ${name}. ${didYouMean(name, names)}The columns are ${names.join(", ")}.`,
    );
  }
}
