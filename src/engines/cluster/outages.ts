import type { Seconds } from "../../trace/metrics";
import type { Outage } from "./site";

/** When each node is out of service, as far as the scheduler knows. */
export class Outages {
  /** For each node, when its next known outage starts. That is in the past during one. */
  readonly openUntil: Float64Array;
  /** For each node, those that have not ended, the latest first. */
  readonly #byNode: Outage[][];
  #now = -Infinity;

  constructor(outages: Outage[], nodes: number) {
    this.#byNode = Array.from({ length: nodes }, () => []);
    for (const outage of outages.toReversed())
      for (const node of outage.nodes) this.#byNode[node].push(outage);
    this.openUntil = Float64Array.from(this.#byNode, (_, node) => this.#nextStart(node));
  }

  /** Call it when an outage starts or ends. */
  update({ nodes }: Outage, now: Seconds): void {
    this.#now = now;
    for (const node of nodes) {
      const own = this.#byNode[node];
      while (own.length > 0 && own[own.length - 1].to <= now) own.pop();
      this.openUntil[node] = this.#nextStart(node);
    }
  }

  /** The first moment from `time` on at which a node stays in service for this long. */
  gapFrom(node: number, time: Seconds, length: Seconds): Seconds {
    if (time + length <= this.openUntil[node]) return time;
    const own = this.#byNode[node];
    for (let i = own.length - 1; i >= 0 && own[i].from < time + length; i--)
      if (own[i].to > time && this.#isKnown(own[i])) time = own[i].to;
    return time;
  }

  #isKnown({ from, to, isPlanned }: Outage): boolean {
    return to > this.#now && (isPlanned || from <= this.#now);
  }

  #nextStart(node: number): Seconds {
    return this.#byNode[node].findLast((outage) => this.#isKnown(outage))?.from ?? Infinity;
  }
}
