import { sum } from "d3-array";
import type { Seconds } from "../../trace/metrics";
import type { Association } from "./associations";

const usesParent = ({ row }: Association) => row.Share?.toLowerCase() === "parent";
const isUser = ({ row }: Association) => Boolean(row.User);

/** An account with the share `parent` hands its children to the account above it. */
const competing = ({ children }: Association): Association[] =>
  children.flatMap((child) => (usesParent(child) && !isUser(child) ? competing(child) : child));

/** Slurm's Fair Tree: decaying usage, and the rank that it gives each user. */
export class FairTree {
  /** From 0 to 1, for each user's association, as of the last `rank`. */
  readonly factors: Float64Array;
  readonly #all: Association[];
  readonly #below: Association[][];
  /** Each association's part of its siblings' shares. */
  readonly #shares: Float64Array;
  /** A half-life of 0 means no decay. */
  readonly #decayRate: number;
  readonly #usage: Float64Array;
  /** The billing of the jobs that are running, and when the usage was last brought up to date. */
  readonly #rate: Float64Array;
  readonly #since: Float64Array;

  constructor(all: Association[], halfLife: Seconds, now: Seconds) {
    const zeros = () => new Float64Array(all.length);
    this.#all = all;
    this.#below = all.map(competing);
    this.#decayRate = halfLife > 0 ? Math.LN2 / halfLife : 0;
    this.#usage = Float64Array.from(all, ({ row }) => (row.User ? Number(row.RawUsage || 0) : 0));
    [this.factors, this.#shares, this.#rate] = [zeros(), zeros(), zeros()];
    this.#since = zeros().fill(now);
    const sharesOf = (each: Association) => (usesParent(each) ? 0 : Number(each.row.Share || 1));
    for (const parent of all) {
      if (usesParent(parent) && parent.parent) continue;
      const siblings = this.#below[parent.index];
      const total = sum(siblings, sharesOf);
      for (const each of siblings) this.#shares[each.index] = sharesOf(each) / total || 0;
    }
  }

  /** A job starts, or with a negative billing ends. */
  charge({ index }: Association, billing: number, now: Seconds): void {
    this.#update(index, now);
    this.#rate[index] += billing;
  }

  rank(now: Seconds): void {
    const all = this.#all;
    const usage = new Float64Array(all.length);
    for (let index = all.length - 1; index >= 0; index--) {
      usage[index] += this.#update(index, now);
      const { parent } = all[index];
      if (parent) usage[parent.index] += usage[index];
    }
    const level = new Float64Array(all.length);
    const users = sum(all, (each) => +isUser(each));
    let [rank, left] = [users, users];

    const walk = (parents: Association[], isTiedAbove: boolean) => {
      for (const { index: parent } of parents)
        for (const each of this.#below[parent]) {
          const [shares, used] = [this.#shares[each.index], usage[each.index] / usage[parent] || 0];
          level[each.index] = usesParent(each) ? Infinity : shares > 0 ? shares / used : 0;
        }
      const siblings = parents
        .flatMap(({ index }) => this.#below[index])
        .sort((a, b) => level[b.index] - level[a.index] || +isUser(b) - +isUser(a));
      for (let i = 0; i < siblings.length; ) {
        const own = level[siblings[i].index];
        const isTied = i === 0 ? isTiedAbove : own === level[siblings[i - 1].index];
        if (isUser(siblings[i])) {
          if (!isTied) rank = left;
          left--;
          this.factors[siblings[i++].index] = rank / users;
          continue;
        }
        // Accounts that tie are walked as one.
        const first = i++;
        while (i < siblings.length && level[siblings[i].index] === own) i++;
        walk(siblings.slice(first, i), isTied);
      }
    };
    walk([all[0]], false);
  }

  #update(index: number, now: Seconds): number {
    const elapsed = Math.max(0, now - this.#since[index]);
    this.#since[index] += elapsed;
    if (this.#usage[index] === 0 && this.#rate[index] <= 0) return 0;
    // Rounded, since Math.exp differs in its last bit between browsers, and a replay is chaotic.
    const kept = Math.round(1e12 * Math.exp(-this.#decayRate * elapsed)) / 1e12;
    const accrued = this.#decayRate > 0 ? (1 - kept) / this.#decayRate : elapsed;
    this.#usage[index] = kept * this.#usage[index] + Math.max(0, this.#rate[index]) * accrued;
    return this.#usage[index];
  }
}
