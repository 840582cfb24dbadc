import type { Seconds } from "../../../trace/metrics";
import type { Demand } from "../demands";
import type { Option } from "../workload";

/** Remembers the shortest job of each demand that failed. Within a pass, longer ones fail too. */
export class Failures {
  readonly #shortest = new Map<Demand, { limit: Seconds; length: Seconds }>();

  includes({ demand, limit }: Option, length: Seconds): boolean {
    const known = this.#shortest.get(demand);
    return known !== undefined && limit >= known.limit && length >= known.length;
  }

  add({ demand, limit }: Option, length: Seconds): void {
    this.#shortest.set(demand, { limit, length });
  }
}
