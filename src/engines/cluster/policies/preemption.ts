import type { Demand } from "../demands";
import type { ClusterMachine, Running } from "../machine";
import type { Share } from "../nodes";
import type { Room } from "../placement";
import type { Option } from "../workload";

/** Preemption by partition or by QOS, where the victims are requeued or cancelled. */
export class Preemption {
  readonly #machine: ClusterMachine;
  readonly #isByQos: boolean;
  /** By QOS, those that it may preempt. */
  readonly #victims: Map<string, string[]>;

  constructor(machine: ClusterMachine) {
    const { site } = machine;
    this.#machine = machine;
    this.#isByQos = site.word("PreemptType").endsWith("qos");
    this.#victims = new Map(
      [...site.qos].map(([name, { Preempt }]) => [name, Preempt?.toLowerCase().split(",") ?? []]),
    );
  }

  /** Jobs that can preempt others go before them in the queue. Tiers see to that for partitions. */
  precedence({ qos }: Demand): number {
    return this.#isByQos ? (this.#victims.get(qos)?.length ?? 0) : 0;
  }

  /** The nodes that a job would get by preempting, and its victims. They are the least important first. */
  plan(option: Option, room?: Room): { shares: Share[]; victims: Running[] } | undefined {
    const { free, running } = this.#machine;
    const { demand } = option;
    if (this.#isByQos && this.precedence(demand) === 0) return undefined;
    const candidates = running
      .filter(
        ({ option: other, shares }) =>
          this.#mayPreempt(demand, other.demand) &&
          shares.some(({ node }) => demand.isAllowed[node]),
      )
      .sort((a, b) => this.#worth(a) - this.#worth(b) || a.shares.length - b.shares.length);
    if (candidates.length === 0) return undefined;
    const placedWithout = (count: number) => {
      const freed = candidates.slice(0, count).flatMap(({ shares }) => shares);
      free.release(freed);
      const shares = this.#machine.place(option, room);
      free.take(freed);
      return shares;
    };
    let [few, enough] = [0, candidates.length];
    if (!placedWithout(enough)) return undefined;
    while (enough - few > 1) {
      const middle = (few + enough) >> 1;
      if (placedWithout(middle)) enough = middle;
      else few = middle;
    }
    const shares = placedWithout(enough) as Share[];

    // Those that turn out not to be in its way are spared.
    const removed = candidates.slice(0, enough).reverse();
    for (const each of removed) free.release(each.shares);
    free.take(shares);
    const victims = removed.filter((each) => {
      const isSpared = each.shares.every((share) => free.hasRoomFor(share));
      if (isSpared) free.take(each.shares);
      return !isSpared;
    });
    free.release(shares);
    for (const each of victims) free.take(each.shares);
    return { shares, victims };
  }

  evict(victims: Running[]): void {
    for (const each of victims)
      this.#machine.preempt(each, this.#modeOf(each.option.demand) === "requeue");
  }

  #mayPreempt(demand: Demand, other: Demand): boolean {
    const isBelow = this.#isByQos
      ? this.#victims.get(demand.qos)?.includes(other.qos)
      : demand.partition.tier > other.partition.tier;
    return Boolean(isBelow) && this.#modeOf(other) !== undefined;
  }

  #modeOf({ partition, qos }: Demand): string | undefined {
    const { site } = this.#machine;
    const mode = this.#isByQos
      ? site.qos.get(qos)?.PreemptMode?.toLowerCase() || site.word("PreemptMode")
      : partition.preemptMode;
    return ["requeue", "cancel"].find((each) => mode.includes(each));
  }

  #worth({ option: { demand } }: Running): number {
    return this.#isByQos
      ? Number(this.#machine.site.qos.get(demand.qos)?.Priority || 0)
      : demand.partition.tier;
  }
}
