import { recoded } from "../../math/bins";
import { cached } from "../../math/cache";
import type { Codes } from "../../math/numbers";
import { alikeInBoth } from "../../trace/alike";
import { allOf, equals } from "../../trace/expression/compose";
import { inSentence } from "../../trace/format";
import { partsOf } from "../../trace/grouping-names";
import type { Jobs } from "../../trace/jobs";

export const UNKNOWN = "(unknown)";

/** The classes of one text field or several. A job that lacks one field keeps the others. */
interface FieldClasses {
  /** −1 for a job with none of the fields. */
  codes: Codes;
  /** For each class, and last for those jobs, its code in each field. */
  parts: number[][];
}

export const fieldClasses = cached((jobs: Jobs, by: string): FieldClasses => {
  const fields = partsOf(by);
  const { codes, texts } = jobs.texts(fields[fields.length - 1]);
  if (fields.length === 1) return { codes, parts: [...texts.keys(), -1].map((code) => [code]) };
  const earlier = fieldClasses(jobs, fields.slice(0, -1).join("+"));
  const alike = alikeInBoth(
    { codes: earlier.codes, count: earlier.parts.length },
    { codes, count: texts.length },
  );
  const parts: number[][] = [];
  const classOf = Array.from(alike.firsts, (job) => {
    const own = [...(earlier.parts.at(earlier.codes[job]) ?? []), codes[job]];
    return own.some((code) => code >= 0) ? parts.push(own) - 1 : -1;
  });
  return {
    codes: recoded(alike.codes, [-1, ...classOf], parts.length),
    parts: [...parts, fields.map(() => -1)],
  };
});

/** The words and expressions for the classes of `fieldClasses`. */
export const namedClasses = cached((jobs: Jobs, by: string) => {
  const { parts } = fieldClasses(jobs, by);
  const fields = partsOf(by).map((field) => ({ field, ...jobs.texts(field) }));
  const cellsOf = (code: number) => fields.map(({ texts }, i) => texts[parts[code][i]] ?? UNKNOWN);
  return {
    label: fields.map(({ label }, i) => (i > 0 ? inSentence(label) : label)).join(" and "),
    names: parts.map((_, code) => cellsOf(code).join(", ")),
    cellsOf,
    pick: (code: number) =>
      allOf(
        fields.map(({ field, texts }, i) =>
          parts[code][i] < 0 ? `!known(${field})` : equals(field, texts[parts[code][i]]),
        ),
      ),
  };
});
