import { maxIndex } from "d3-array";
import type { Source } from "./source";

export const PERCENT = /%|percent|pct/i;
const USE = /util|cpu.?(use|usage)?$|(^|[^a-z])(share|fraction)/i;
const UNNAMED = /^value( \d+)?$/i;

/**
 * What a percentage or a share cannot pass, times the number of series summed. It is Infinity for any
 * other measure, and for one that has passed it, as the use of several cores does.
 */
export function ceilingOf(
  { measure, values, time, stretches, from, to }: Source,
  title = "",
): number {
  const top = maxIndex(values);
  const peak = values[top];
  if (peak > 100) return Infinity;
  if (PERCENT.test(measure)) return 100 * stretches.length;
  const isUnnamed = UNNAMED.test(measure);
  // A measure that came near 100 some time ago, and has not risen since, has met its limit.
  const hasLevelled = peak >= 90 && time[top] < to - (to - from) / 10;
  const isUse =
    USE.test(measure) || (isUnnamed && (hasLevelled || /util|percent|pct/i.test(title)));
  if (!isUse) return Infinity;
  return (peak > 0.5 && peak <= 1 ? 1 : 100) * stretches.length;
}
