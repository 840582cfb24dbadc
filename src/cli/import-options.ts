import { InvalidArgumentError, Option } from "commander";
import { FORMAT_CHOICES } from "../formats/choices";
import type { Doubt, ImportSettings } from "../formats/settings";
import { importSettingsSchema, STATUS_MEANINGS } from "../formats/settings-schema";
import { UsageError } from "../trace/errors";
import { parseDuration } from "../trace/expression/parse";
import { unitsFor } from "../trace/source-fields";

export interface OpenOptions extends Pick<ImportSettings, "zone" | "dateOrder" | "decimal"> {
  where?: string[];
  define?: [string, string][];
  from?: string;
  capacity?: string;
  step?: string;
  column?: [string, string][];
  unit?: [string, string][];
  status?: [string, string][];
  merge?: boolean;
}

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export function assignment(text: string, earlier: [string, string][] = []): [string, string][] {
  const [, name, value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("Write it as NAME=VALUE.");
  return [...earlier, [name.trim(), value]];
}

/** The options of every command that reads files. */
export const openOptions = () => [
  new Option("--define <name=expression>", "add a computed column; may be repeated").argParser(
    assignment,
  ),
  new Option("--where <expression>", "keep only the jobs that match; may be repeated").argParser(
    collect,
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
  new Option("--date-order <order>", "of dates such as 03/04/2024").choices(["dmy", "mdy"]),
  new Option("--decimal <mark>", "of numbers such as 1,234").choices(["point", "comma"]),
  new Option("--zone <zone>", "the log's time zone, such as Europe/Berlin"),
  new Option("--capacity <processors>", "the size of the machine"),
  new Option("--step <duration>", "between the samples of a series with no times"),
  new Option(
    "--merge",
    "merge job traces even if they look like different logs, or several series",
  ),
];

export function settingsOf({
  from,
  zone,
  dateOrder,
  decimal,
  capacity,
  step,
  column,
  unit,
  status,
}: OpenOptions): ImportSettings {
  const { data, error } = importSettingsSchema.safeParse({
    format: from,
    zone,
    dateOrder,
    decimal,
    capacity: capacity && Number(capacity),
    step: step && (parseDuration(step) || Number(step)),
    columns: column && Object.fromEntries(column),
    units: unit && Object.fromEntries(unit),
    statuses: status && Object.fromEntries(status),
  });
  if (data) return data as ImportSettings;
  const [{ path, message }] = error.issues;
  throw new UsageError(
    `--${path.join(" ").replace(/^(column|unit|status)e?s/, "$1")} is wrong. ${message}.`,
  );
}

/** How to answer on the command line. */
export function remedyFor({ about, field = "", preview }: Doubt): string {
  if (about === "dateOrder") return "Say which with --date-order dmy or --date-order mdy.";
  if (about === "decimal") return "Say which with --decimal point or --decimal comma.";
  if (about === "statuses")
    return `Say what each means with --status WORD=STATUS, where STATUS is one of ${STATUS_MEANINGS.join(", ")}.`;
  if (about === "units")
    return `Say which with --unit ${field}=UNIT, where UNIT is one of ${unitsFor(field).join(", ")}.`;
  return `Its columns are ${preview.names.join(", ")}. Name them with --column submit=COLUMN, --column runtime=COLUMN and so on, or use --from series, matrix or side-table.`;
}
