import { isTimeZone } from "../../math/calendar";
import type { Fact } from "../../trace/trace";
import type { Part } from "../part";
import { remembered } from "../remembered";
import { EARLIEST_UNIX_TIME, LATEST_TIME } from "../values/times";

const isKnownZone = remembered(isTimeZone);

/** A key starts within a few spaces of the semicolon; `http://…` is no key. */
const ENTRY = /^\s{0,3}([A-Za-z]\w*)\s*:(?!\/\/)(.*)$/;

/** `; Key: value` lines. A value runs on over the following comments, up to a blank one. */
export function readFacts(comments: string[]): Fact[] {
  const facts: Fact[] = [];
  let open: Fact | undefined;
  for (const comment of comments) {
    const entry = ENTRY.exec(comment);
    const text = comment.trim();
    if (text === "") open = undefined;
    else if (open && !entry) open.value = `${open.value}\n${text}`.trim();
    else {
      open = entry ? { key: entry[1], value: entry[2].trim() } : { key: "Note", value: text };
      facts.push(open);
    }
  }
  return facts;
}

export function factOf(facts: Fact[], key: string): string | undefined {
  return facts.find((fact) => fact.key.toLowerCase() === key.toLowerCase())?.value || undefined;
}

/** Values carry text after the number, as in `MaxProcs: 1664 (72, 1368, 224)`. */
function numberOf(facts: Fact[], key: string): number {
  const digits = /^\d{1,3}(,\d{3})+(?![\d,])|^\d+/.exec(factOf(facts, key) ?? "")?.[0];
  return Number(digits?.replaceAll(",", ""));
}

export function machineSizeOf(facts: Fact[]): number | undefined {
  return numberOf(facts, "MaxProcs") || numberOf(facts, "MaxNodes") || undefined;
}

export function clockOf(
  facts: Fact[],
  firstSubmit: number,
  warnings: string[],
): Pick<Part, "origin" | "zone"> {
  const stated = numberOf(facts, "UnixStartTime");
  let origin = stated <= LATEST_TIME ? stated : null;
  if (firstSubmit >= EARLIEST_UNIX_TIME && origin !== 0) {
    origin = 0;
    warnings.push("Submission times are so large that they are dated as Unix times.");
  }
  // The format retired the numeric TimeZone as faulty, so only the name is trusted.
  const zone = factOf(facts, "TimeZoneString")?.split(/\s/)[0];
  return { origin, zone: zone && isKnownZone(zone) ? zone : undefined };
}
