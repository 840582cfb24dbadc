import { range } from "d3-array";

/** A run of adjacent free devices, which may wrap around. */
export interface Arc {
  first: number;
  length: number;
}

export class Ring {
  bandwidth: number;
  /** What each device was last configured as. */
  readonly configurations: number[];
  readonly #isFree: boolean[];
  #arcs?: Arc[];

  constructor(devices: number, bandwidth: number) {
    this.bandwidth = bandwidth;
    this.configurations = range(devices).map(() => -1);
    this.#isFree = range(devices).map(() => true);
  }

  /** The free arcs, in order of their first device. */
  get arcs(): Arc[] {
    const free = this.#isFree;
    const { length: size } = free;
    this.#arcs ??= free.includes(false)
      ? range(size)
          .filter((first) => free[first] && !free[(first + size - 1) % size])
          .map((first) => ({
            first,
            length: range(size).findIndex((i) => !free[(first + i) % size]),
          }))
      : [{ first: 0, length: size }];
    return this.#arcs;
  }

  devicesOf({ first, length }: Arc): number[] {
    return range(first, first + length).map((device) => device % this.#isFree.length);
  }

  setFree(devices: number[], isFree: boolean): void {
    for (const device of devices) this.#isFree[device] = isFree;
    this.#arcs = undefined;
  }
}
