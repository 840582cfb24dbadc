import { greatest } from "d3-array";
import Papa from "papaparse";
import { commonestWidth, countKnownNames } from "./header";

/** A semicolon comes before a comma, which may be a decimal mark, and before the tab that may follow it. */
const DELIMITERS = ["|", ";", "\t", ","];
/** A word, something in quotes, or a date with its time. */
const WORD = /"([^"]*)"|(\S+(?:(?<=\d[-/.]\d+) \d\d?:\d\d\S*)?)/g;
const RULE = /^-{2,}( -{2,})+ *$/;
const DECIMAL_COMMA = /^\s*-?\d+(,\d+)?\s*$/;
const COMMENT = /^(#|; )/;

/** How a text file's lines are cut into cells. */
export interface Dialect {
  delimiter?: string;
  isSpaced?: boolean;
  /** Whether a cell in quotes may hold delimiters and line ends. */
  quoted: boolean;
  split(text: string): string[];
}

export function dialectOf(sample: string[], decimal?: string): Dialect {
  const rule = sample.find((line) => RULE.test(line));
  if (rule) return fixedWidth(rule);
  const uncommented = sample.filter((line) => line.trim() !== "" && !COMMENT.test(line));
  const lines = uncommented.length > 0 ? uncommented : sample;
  const isOneColumn =
    lines.length > 1 &&
    !/\D,\D/.test(lines[0]) &&
    lines.slice(1).every((line) => DECIMAL_COMMA.test(line)) &&
    (decimal === "comma" || lines.some((line) => !line.includes(",")));
  const delimiters = isOneColumn ? [] : [...DELIMITERS, ...customDelimiter(lines)];
  const trials = delimiters.map((delimiter) => {
    // sacct quotes nothing, so there a quote is part of a job's name.
    const quoted = delimiter !== "|" || lines.some((line) => /^".*"\|"/.test(line));
    const dialect = delimited(delimiter, quoted);
    const rows = lines.map(dialect.split);
    const width = commonestWidth(rows);
    const fitting = width > 1 ? rows.filter(({ length }) => length === width).length : 0;
    return { dialect, fitting, known: Math.max(...rows.map(countKnownNames)) };
  });
  const byNames = greatest(trials, ({ known }) => known);
  if (byNames && byNames.known >= 2) return byNames.dialect;
  const byShape = greatest(trials, ({ fitting }) => fitting);
  if (byShape && byShape.fitting >= 0.4 * lines.length) return byShape.dialect;
  return {
    isSpaced: true,
    quoted: false,
    split: (text) => Array.from(text.matchAll(WORD), ([, inQuotes, word]) => inQuotes ?? word),
  };
}

/** What `sacct --delimiter` put after the first name. */
function customDelimiter([first = ""]: string[]): string[] {
  const [, delimiter] = /^[a-z]+([^\w\s]{1,4})[a-z]+\1[a-z]/i.exec(first) ?? [];
  return delimiter ? [delimiter] : [];
}

export function delimited(delimiter: string, quoted: boolean): Dialect {
  const parser = new Papa.Parser({ delimiter, newline: "\n" });
  const blanksBeforeQuote = new RegExp(`(^|[${delimiter[0].replace(/[\\\]^]/, "\\$&")}]) +"`, "g");
  return {
    delimiter,
    quoted,
    split: (text) =>
      quoted && text.includes('"')
        ? parser.parse(text.replace(blanksBeforeQuote, '$1"'), 0, false).data[0]
        : text.split(delimiter),
  };
}

/** Under a rule of dashes, as sacct prints by default. */
function fixedWidth(rule: string): Dialect {
  const spans = Array.from(rule.matchAll(/-+/g), ({ 0: dashes, index }) => [
    index,
    index + dashes.length,
  ]);
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  const isAligned = (text: string) => spans.every(([, end]) => (text[end] ?? " ") === " ");
  return {
    quoted: false,
    split(text) {
      if (isAligned(text)) return spans.map(([from, end]) => text.slice(from, end));
      // sacct pads by bytes, so a name with accents moves the rest of its line.
      const bytes = encoder.encode(text);
      const isPadded = spans.every(([, end]) => (bytes[end] ?? 32) === 32);
      return isPadded
        ? spans.map(([from, end]) => decoder.decode(bytes.subarray(from, end)))
        : [text];
    },
  };
}
