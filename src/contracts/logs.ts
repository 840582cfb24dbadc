import { InputError, UsageError } from "../trace/errors";
import { counted } from "../trace/format";
import type { Jobs } from "../trace/jobs";
import { fileNameOf } from "../trace/method-names";
import { z } from "../trace/zod";
import type { Input, Parameters } from "./analysis";
import { parameter } from "./parameters";

// What the analyses share that compare methods on several logs.

export const OTHER_LOGS = {
  other: "A further job trace, with its own machine; may be given several times",
};

export const names = parameter(z.union([z.string(), z.array(z.string())]).optional(), {
  label: "Names of the logs",
  shown: "never",
  takes: "names joined by commas",
  help: "What tables and captions call the logs, in their order. If unset, their files' names.",
});

export interface Log {
  name: string;
  jobs: Jobs;
}

/** The short names where they are given, and else the files' own. No two are the same. */
export function logNames(titles: string[], { names: given = [] }: Parameters): string[] {
  const short = (Array.isArray(given) ? given : `${given}`.split(",")).map((each) =>
    `${each}`.trim(),
  );
  if (short.length > titles.length)
    throw new UsageError(
      `names has ${counted(short.length, "name")} for ${counted(titles.length, "log")}.`,
    );
  const all = titles.map((title, i) => short[i] || title.split(" + ").map(fileNameOf).join(" + "));
  return all.map((name, i) => (all.indexOf(name) < i ? `${name} (${i + 1})` : name));
}

export function logsOf(
  jobs: Jobs,
  parameters: Parameters,
  { title = "The log", inputs = [] }: { title?: string; inputs?: Input[] },
): Log[] {
  const all = [{ title, jobs }, ...inputs];
  const called = logNames(
    all.map((each) => each.title),
    parameters,
  );
  return all.map(({ jobs }, i) => ({ name: called[i], jobs }));
}

/** Starts the message of any error with `where`, such as the name of one of several logs. */
export function prefixingErrors<T>(where: string | undefined, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (where && (error instanceof InputError || error instanceof UsageError))
      error.message = `${where}: ${error.message}`;
    throw error;
  }
}
