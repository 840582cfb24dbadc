import { z } from "zod";
import { didYouMean } from "./errors";
import { counted } from "./format";

const KINDS: Record<string, string> = {
  string: "text",
  boolean: "true or false",
  array: "a list",
  tuple: "a list",
  object: "a set of named values",
  record: "a set of named values",
};

const written = new Intl.NumberFormat("en-US", { maximumFractionDigits: 12 });

/** All that a number must be, whichever check it failed: "a whole number, 1 or more". */
function numberWanted(schema: z.ZodNumber, input: unknown): string {
  const bounds = z.toJSONSchema(schema);
  const isWhole = bounds.type === "integer";
  const kind = isWhole ? "a whole number" : "a number";
  if (isWhole && typeof bounds.exclusiveMinimum === "number")
    [bounds.minimum, bounds.exclusiveMinimum] = [bounds.exclusiveMinimum + 1, undefined];
  // Mention the safe-integer limits only if the input exceeds them.
  const [least, above, most, below] = [
    bounds.minimum,
    bounds.exclusiveMinimum,
    bounds.maximum,
    bounds.exclusiveMaximum,
  ].map((bound) =>
    typeof bound === "number" &&
    (Math.abs(bound) < Number.MAX_SAFE_INTEGER || Number(input) / bound > 1)
      ? written.format(bound)
      : undefined,
  );
  if (least && most) return `${kind} from ${least} to ${most}`;
  const limits = [
    least && `${least} or more`,
    above && `above ${above}`,
    most && `at most ${most}`,
    below && `below ${below}`,
  ].filter(Boolean);
  return limits.length > 0 ? `${kind}, ${limits.join(" and ")}` : kind;
}

export function oneOf(input: unknown, choices: unknown[]): string {
  const names = choices.map(String);
  const wanted = names.length > 1 ? `one of ${names.join(", ")}` : names[0];
  return `${didYouMean(String(input), names)}It must be ${wanted}`;
}

/** The message for each zod issue. It follows a sentence that names the value, and has no full stop. */
function wordingOf(issue: z.core.$ZodRawIssue): string {
  const { schema, input } = issue;
  if (input === undefined) return "It is missing";
  if (schema instanceof z.ZodNumber) {
    const hint = Number.isNaN(input) && !schema.isInt ? ", with a point for any decimals" : "";
    return `It must be ${numberWanted(schema, input)}${hint}`;
  }
  switch (issue.code) {
    case "invalid_value":
      return oneOf(input, issue.values);
    case "invalid_type":
      return `It must be ${KINDS[issue.expected] ?? "of another kind"}`;
    case "too_small":
    case "too_big": {
      const [side, bound] =
        issue.code === "too_big" ? ["most", issue.maximum] : ["least", issue.minimum];
      return `It must have at ${side} ${counted(Number(bound), issue.origin === "string" ? "character" : "item")}`;
    }
    case "invalid_key":
      return issue.issues[0].message;
    case "unrecognized_keys": {
      const keys = schema instanceof z.ZodRecord ? schema.keyType._zod.values : undefined;
      return `It has no ${issue.keys[0]}${keys ? `. ${oneOf(issue.keys[0], [...keys])}` : ""}`;
    }
    default:
      return "It does not have the right form";
  }
}

// Without `jitless` zod tries `new Function`, which the page's security policy forbids.
z.config({ jitless: true, customError: wordingOf });

export { z };
