import { type Clock, isTimeZone } from "../../math/calendar";
import type { Fact } from "../../trace/trace";

/** A key starts within a few spaces of the semicolon; `http://…` is no key. */
const ENTRY = /^\s{0,3}([A-Za-z]\w*)\s*:(?!\/\/)(.*)$/;
/** 1985. No log runs for fifteen years before its first job, so these are Unix times. */
const EARLIEST_UNIX_TIME = 473_385_600;

export const LATEST_TIME = 1e11;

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

export function machineSizeOf(facts: Fact[]): number | null {
  return numberOf(facts, "MaxProcs") || numberOf(facts, "MaxNodes") || null;
}

export function clockOf(facts: Fact[], firstSubmit: number, warnings: string[]): Clock {
  const stated = numberOf(facts, "UnixStartTime");
  let origin = stated <= LATEST_TIME ? stated : null;
  if (firstSubmit >= EARLIEST_UNIX_TIME && origin !== 0) {
    origin = 0;
    warnings.push("Submission times are so large that they are dated as Unix times.");
  }
  // The format retired the numeric TimeZone as faulty, so only the name is trusted.
  const zone = factOf(facts, "TimeZoneString")?.split(/\s/)[0];
  if (zone && isTimeZone(zone)) return { origin, zone };
  if (origin !== null)
    warnings.push("The header names no known TimeZoneString, so dates are in UTC.");
  return { origin, zone: "UTC" };
}
