import { Tokenizer, TokenParser } from "@streamparser/json";
import { InputError } from "../../trace/errors";
import type { Input } from "../input";
import { textBytes, tooLongError } from "../limits";
import { eachLine } from "../lines";
import { inPieces } from "../streams";
import { isObject, type JsonObject } from "./json-values";
import type { RawTable } from "./raw-table";

type Take = (record: JsonObject, line: number) => void;

/** Lists that stand beside the records in what a tool prints. */
const NOT_RECORDS = /^(errors|warnings|messages|fields|columns)$/i;
const LONG_INTEGER = /((?<!\\)"\s*:\s*)(\d{16,})(?=\s*[,}])/g;

/** An id beyond 2^53 would lose its last digits as a number, so long integers stay text. */
class ExactTokenizer extends Tokenizer {
  protected override parseNumber(text: string): number {
    return /^\d{16,}$/.test(text) ? (text as unknown as number) : Number(text);
  }
}

/** Hands over each record, and returns whatever else a document holds, by its key. */
export async function eachRecord(input: Input, table: RawTable, take: Take): Promise<JsonObject> {
  if (!hasOneRecordALine(input.head)) return eachInDocument(input, table, take);
  await eachLine(
    input,
    () => table.count,
    (text, line) => {
      if (/^\s*(#|$)/.test(text)) return;
      const record = parsed(text);
      if (isObject(record)) take(record, line);
      else table.skip("leftOut", "malformed: not a JSON object", line, text);
    },
  );
  return {};
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text.replace(LONG_INTEGER, '$1"$2"'));
  } catch {
    return undefined;
  }
}

function hasOneRecordALine(head: string): boolean {
  // A list may be laid out with a record a line too, but then the first line leaves it open.
  if (/^\s*(\[|\{(.*[[{,])?[ \t]*[\r\n])/.test(head)) return false;
  const lines = head.split(/[\r\n]+/).filter((line) => /^\{.*\}\s*$/.test(line));
  const first = parsed(lines[0] ?? "");
  if (!isObject(first) || Array.isArray(first.jobs)) return false;
  const values = Object.values(first);
  const isDocument =
    values.every(isObject) ||
    values.some((value) => Array.isArray(value) && typeof value[0] === "object");
  return lines.length > 1 || !isDocument;
}

/** A list of records, alone or under a key. It is never held whole. */
async function eachInDocument(input: Input, table: RawTable, take: Take): Promise<JsonObject> {
  const { head, chunks, limits, report } = input;
  const paths = /^\s*\[/.test(head) ? ["$.*"] : ["$.*", "$.*.*"];
  const tokenizer = new ExactTokenizer();
  const parser = new TokenParser({ paths, keepStack: false, separator: "" });
  tokenizer.onToken = (token) => parser.write(token);
  const rest: Record<string, unknown> = Object.create(null);
  let listKey: unknown;
  let bytesInRecord = 0;
  report.numbered = "record";
  let restBytes = 0;
  const checkRest = (length: number) => {
    restBytes += 2 * textBytes(length);
    if (restBytes > limits.bytes / 4) {
      throw new InputError(
        'is JSON with too much outside its list of records. It should have an object for each job, as pandas writes with orient="records".',
      );
    }
  };
  parser.onValue = ({ value, key, stack }) => {
    bytesInRecord = 0;
    if (typeof key === "string") checkRest(JSON.stringify(value).length + key.length);
    const within = stack[1]?.key;
    if (typeof key === "string" && within === undefined) rest[key] ??= value;
    else if (typeof key === "string") {
      rest[String(within)] ??= Object.create(null);
      Object.assign(rest[String(within)] as object, { [key]: value });
    } else if (isObject(value) && !NOT_RECORDS.test(String(within))) {
      listKey ??= within;
      if (within === listKey) take(value, report.read + 1);
      else table.skip("leftOut", "in a second list", report.read + 1, String(within));
    } else if (within === listKey) {
      table.skip("leftOut", "malformed: not a JSON object", report.read + 1, JSON.stringify(value));
    }
  };
  const decoder = new TextDecoder();
  try {
    for await (const piece of inPieces(chunks, 2 ** 18)) {
      tokenizer.write(decoder.decode(piece, { stream: true }));
      bytesInRecord += piece.length;
      if (bytesInRecord > limits.lineBytes + piece.length) throw tooLongError("record", limits);
    }
    tokenizer.end();
    parser.end();
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `is JSON that is cut short or damaged after record ${report.read}. Copy or export it again.`,
    );
  }
  return rest;
}
