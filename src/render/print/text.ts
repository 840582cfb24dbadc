import type { Text } from "../drawing";
import { round } from "../geometry";
import type { TextMetrics } from "../layout";

export const LEADING = 1.2;

/** On one line, and without the control characters that XML forbids. */
export function printable(text: string): string {
  return text
    .normalize("NFC")
    .replace(/[\s\p{Cc}\p{Cs}\ufffe\uffff]+/gu, " ")
    .trim();
}

/** Breaks at spaces, and within a word only if that is too long by itself. */
export function wrap(text: string, width: number, type: TextMetrics): string[] {
  const lines: string[] = [];
  for (const word of printable(text).split(" ").filter(Boolean)) {
    const joined = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && type.width(joined) <= width) lines[lines.length - 1] = joined;
    else if (type.width(word) <= width) lines.push(word);
    else lines.push(...breakWord(word, width, type));
  }
  return lines;
}

function breakWord(word: string, width: number, type: TextMetrics): string[] {
  const pieces = [""];
  for (const letter of word) {
    if (pieces.at(-1) && type.width(pieces.at(-1) + letter) > width) pieces.push("");
    pieces[pieces.length - 1] += letter;
  }
  return pieces;
}

/** Lines that run down from `y`, or to the right from `x` if they are rotated. */
export function paragraph(
  lines: string[],
  at: Omit<Text, "kind" | "text">,
  type: TextMetrics,
): Text[] {
  return lines.map((text, i) => {
    const offset = (i + 0.5) * LEADING * type.size;
    return {
      ...at,
      kind: "text",
      text,
      x: round(at.x + (at.rotated ? offset : 0)),
      y: round(at.y + (at.rotated ? 0 : offset)),
    };
  });
}
