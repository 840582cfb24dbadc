import { cached } from "../../math/cache";
import type { Codes } from "../../math/numbers";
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
  const [combined, parts] = [new Int32Array(jobs.count), [] as number[][]];
  const codeOf = new Map([[0, -1]]);
  for (let job = 0; job < combined.length; job++) {
    const key = (earlier.codes[job] + 1) * (texts.length + 1) + codes[job] + 1;
    let code = codeOf.get(key);
    if (code === undefined) {
      code = parts.push([...(earlier.parts.at(earlier.codes[job]) ?? []), codes[job]]) - 1;
      codeOf.set(key, code);
    }
    combined[job] = code;
  }
  return { codes: combined, parts: [...parts, fields.map(() => -1)] };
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
