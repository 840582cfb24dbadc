import { DAY, HOUR, MINUTE } from "../../math/calendar";

// A cluster's cells are text in Slurm's own notation. Each reader gives undefined for text that is not.

const NUMBER = /^\d+(\.\d+)?$/;
const SIZE = /^(\d+(?:\.\d+)?)([KMGTP]?)$/i;
const TIME = /^(?:(\d+)-)?(\d+)(?::(\d+))?(?::(\d+))?$/;

const scaleOf = (prefix: string, base: string) =>
  prefix ? 1024 ** ("_KMGTP".indexOf(prefix.toUpperCase()) - "_KMGTP".indexOf(base)) : 1;

export const readAmount = (text: string) => (NUMBER.test(text) ? Number(text) : undefined);

/** Seconds. A bare number is minutes, and after days come hours. */
export function readTime(text: string): number | undefined {
  const [, days, first, second, third] = TIME.exec(text) ?? [];
  if (first === undefined) return undefined;
  const [a, b, c] = [first, second, third].map((part) => Number(part ?? 0));
  return days || third ? Number(days ?? 0) * DAY + a * HOUR + b * MINUTE + c : a * MINUTE + b;
}

function readPairs(text: string, read: (name: string, amount: number, prefix: string) => number) {
  const amounts = new Map<string, number>();
  for (const item of text.split(",")) {
    const [name, value = ""] = item.trim().toLowerCase().split("=");
    const [, digits, prefix] = SIZE.exec(value) ?? [];
    if (!digits) return undefined;
    amounts.set(name, read(name, Number(digits), prefix));
  }
  return amounts;
}

/** As in `cpu=128,mem=1T`, with memory in MiB. */
export const readTres = (text: string) =>
  readPairs(text, (name, amount, prefix) => amount * scaleOf(prefix, name === "mem" ? "M" : "_"));

/** As in `CPU=1,Mem=0.25G`, where the weight of memory is for each G. It is given for each MiB. */
export const readWeights = (text: string) =>
  readPairs(text, (name, weight, prefix) => weight / scaleOf(prefix, name === "mem" ? "M" : "_"));

/** The model of each GPU in a list such as `gpu:a100:4,gpu:2`, or "" where it has none. */
export function readGpus(text: string): string[] | undefined {
  const models: string[] = [];
  for (const item of text.split(",")) {
    const [, model = "", count] = /^gpu(?::(?!\d+$)([^:]+))?:(\d{1,3})$/i.exec(item.trim()) ?? [];
    if (!count) return undefined;
    models.push(...Array<string>(Number(count)).fill(model.toLowerCase()));
  }
  return models;
}

const matching = (pattern: RegExp) => (text: string) => (pattern.test(text) ? text : undefined);

/** What a cell may hold, and what to tell a user who has typed something else. */
export const KINDS = {
  text: { read: matching(/^[^\n]*$/), wants: "one line" },
  hosts: { read: matching(/^([^\s[\]]|\[\d[\d,-]*\])+$/), wants: "nodes, such as c[01-04,07]" },
  amount: { read: readAmount, wants: "a number with no unit" },
  shares: { read: matching(/^(\d+|parent)$/i), wants: "a whole number, or parent" },
  time: { read: readTime, wants: "minutes, or a time such as 1-12:00:00" },
  date: {
    read: matching(/^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d)?)?$/),
    wants: "a date such as 2026-03-02T13:00",
  },
  tres: { read: readTres, wants: "amounts such as cpu=128,gres/gpu=8" },
  weights: { read: readWeights, wants: "weights such as CPU=1,GRES/gpu=8" },
  gpus: { read: readGpus, wants: "GPUs such as gpu:a100:4" },
  flag: { read: matching(/^(yes|no)$/i), wants: "yes or no" },
} satisfies Record<string, { read(text: string): unknown; wants: string }>;

export type CellKind = keyof typeof KINDS;
