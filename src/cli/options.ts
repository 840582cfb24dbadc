import { InvalidArgumentError, Option } from "commander";
import { FORMAT_CHOICES, type OpenOptions, type SpellOption } from "../index";

export type Assignments = [string, string][];

/** The flags of every command that reads files, as commander gives them. */
export interface OpenFlags
  extends Pick<
    OpenOptions,
    "zone" | "dateOrder" | "decimal" | "step" | "merge" | "where" | "slice" | "keep"
  > {
  define?: Assignments;
  from?: string;
  capacity?: string;
  column?: Assignments;
  unit?: Assignments;
  status?: Assignments;
}

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export function assignment(text: string, earlier: Assignments = []): Assignments {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Write it as NAME=VALUE.");
  return [...earlier, [name.trim(), value]];
}

export const openFlags = () => [
  new Option("--define <name=expression>", "add a computed column; may be repeated").argParser(
    assignment,
  ),
  new Option("--where <expression>", "keep only the jobs that match; may be repeated").argParser(
    collect,
  ),
  new Option(
    "--slice <expression>",
    "like --where, but applied while reading; may be repeated",
  ).argParser(collect),
  new Option("--keep <names>", "read only these columns, separated by commas").argParser(
    (names, earlier: string[] = []) => [...earlier, ...names.split(/[\s,]+/).filter(Boolean)],
  ),
  new Option("--from <format>", "read the files as this format").choices(
    FORMAT_CHOICES.map(({ id }) => id),
  ),
  new Option("--column <field=column>", "read a field from this column; may be repeated").argParser(
    assignment,
  ),
  new Option(
    "--unit <field=unit>",
    "the unit of a field's bare numbers; may be repeated",
  ).argParser(assignment),
  new Option(
    "--status <word=status>",
    "what a status word of the log means; may be repeated",
  ).argParser(assignment),
  new Option("--date-order <order>", "how to read dates such as 03/04/2024").choices([
    "dmy",
    "mdy",
  ]),
  new Option("--decimal <mark>", "the decimal mark in numbers such as 1,234").choices([
    "point",
    "comma",
  ]),
  new Option("--zone <zone>", "the log's time zone, such as Europe/Berlin"),
  new Option("--capacity <processors>", "the number of processors in the machine"),
  new Option("--step <duration>", "the time between the samples of a series with no times"),
  new Option(
    "--merge",
    "merge job traces even if they look like different logs, or several series",
  ),
];

const FLAGS: Record<string, string> = {
  format: "from",
  dateOrder: "date-order",
  columns: "column",
  units: "unit",
  statuses: "status",
  inputs: "input",
  allowCode: "allow-code",
};

export const onWarning = (message: string) => console.error(message);

const asFlag: SpellOption = (option, ...value) => {
  const text = value.join("=");
  return `--${FLAGS[option] ?? option} ${option === "inputs" ? `'${text}'` : text}`.trim();
};

/** Messages name flags, and warnings go to standard error. */
export const TERMINAL_OPTIONS = {
  spellOption: asFlag,
  onWarning,
};

export function openOptionsOf(flags: OpenFlags): OpenOptions {
  const { zone, dateOrder, decimal, step, merge, where, define, capacity, column, unit, status } =
    flags;
  return {
    ...{ zone, dateOrder, decimal, step, merge, where, define, ...TERMINAL_OPTIONS },
    slice: flags.slice,
    keep: flags.keep,
    format: flags.from,
    capacity: capacity === undefined ? undefined : Number(capacity),
    columns: column && Object.fromEntries(column),
    units: unit && Object.fromEntries(unit),
    statuses: status && (Object.fromEntries(status) as OpenOptions["statuses"]),
  };
}
