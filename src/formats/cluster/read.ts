import { InputError } from "../../trace/errors";
import { counted, listed } from "../../trace/format";
import type { Input } from "../input";
import { eachLine } from "../lines";
import type { Part } from "../part";
import { type Defaults, interpret, originOf, type Statement, Statements } from "./configuration";
import { clusterOf, Description, type Origin } from "./description";
import { tableUnder } from "./exports";
import { titleLinesIn } from "./recognise";

const MAX_LINES = 1_000_000;

interface File {
  /** From its tables. */
  listed: Description;
  statements: Statement[];
  origin: Origin;
}

const files = new WeakMap<Part, File>();

/** Any mix of a configuration and the tables that Slurm prints. The files of one opening are joined. */
export async function readCluster(input: Input): Promise<Part> {
  const { report, head } = input;
  const [listed, origin] = [new Description(), originOf(head)];
  const statements = new Statements(listed, origin);
  const titleLines = titleLinesIn(head);
  let addRow: ((line: string) => void) | undefined;
  await eachLine(
    input,
    () => report.read,
    (text, line) => {
      listed.line = line;
      if (line > MAX_LINES)
        throw new InputError(`describes a cluster in more than ${counted(MAX_LINES, "line")}.`);
      if (line <= titleLines || /^\s*(#|sep=.\s*$|```)/.test(text)) return;
      report.read += Number(text.trim() !== "");
      const table = tableUnder(text, listed);
      // In a file that holds several exports, the next may be one of `Key=Value`.
      if (table || /^\s*(\w+ *=|Configuration data|No reservations)/.test(text)) addRow = table;
      if (table) return;
      if (addRow) addRow(text);
      else statements.add(text);
    },
  );
  // So that a fault is reported under this file's name.
  interpret(statements.all, new Description(), origin);
  const part: Part = {
    kind: "table",
    format: "Cluster description",
    columns: {},
    lines: new Float64Array(),
    origin: null,
    log: { family: "cluster", machines: [], layout: "", join },
    report,
  };
  files.set(part, { listed, statements: statements.all, origin });
  return part;
}

function join(parts: Part[]): Part {
  const all = parts.map((part) => files.get(part) as File);
  const includesOf = ({ statements }: File) =>
    statements.flatMap(({ pairs }) => pairs.include ?? []);
  const including = all.filter((file) => includesOf(file).length > 0);
  const others = all.filter((file) => !including.includes(file));
  // An included file has the defaults of the file that includes it.
  let defaults: Defaults = {};
  for (const { statements, listed, origin } of including)
    defaults = { ...defaults, ...interpret(statements, listed, origin) };
  for (const { statements, listed, origin } of others)
    interpret(statements, listed, origin, origin === "slurm.conf" ? defaults : {});

  const descriptions = all.map(({ listed }) => listed);
  const cluster = clusterOf(descriptions);
  const { warnings } = parts[0].report;
  const included = including.flatMap(includesOf);
  const candidates = others.filter(({ statements }) => statements.length > 0);
  if (included.length > candidates.length)
    warnings.push(
      `The configuration includes ${listed.format(included)}. Open those files together with it, or their lines are missing.`,
    );
  const nodeless = descriptions
    .flatMap(({ nodeless }) => [...nodeless])
    .filter((name) => !cluster.outages?.some(({ Name }) => Name === name));
  if (nodeless.length > 0)
    warnings.push(
      `The nodes of the reservation ${listed.format(nodeless)} are not given. Export it with format=Name,Start,End,NodeNames,Flags.`,
    );
  const users = cluster.accounts?.filter(({ User }) => !User) ?? [];
  if (users.length > 1 && users.every(({ ParentName }) => !ParentName))
    warnings.push(
      "The accounts have no ParentName, so all are taken to be under root. Add it to sacctmgr's format.",
    );
  return { ...parts[0], cluster };
}
