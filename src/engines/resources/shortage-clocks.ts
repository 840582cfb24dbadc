import type { Numbers } from "../../math/numbers";

/**
 * For each shape of request, a clock that runs while that shape does not fit. Shapes are the leaves
 * of k-d trees, and time is added to whole subtrees. So a tick costs log n with one resource, and
 * with several never more than the paths to the shapes that are waiting.
 */
export class ShortageClocks {
  /** By resource, then by shape. */
  readonly #needs: Numbers[];
  readonly #leafOf: Int32Array;
  // By node. A node's first half is the next node.
  readonly #parent: Int32Array;
  readonly #secondHalf: Int32Array;
  readonly #waiting: Int32Array;
  readonly #seconds: Float64Array;
  // By node, then by resource.
  readonly #least: Float64Array;
  readonly #most: Float64Array;
  #nodes = 0;

  constructor(needs: Numbers[], shapes: number) {
    this.#needs = needs;
    this.#leafOf = new Int32Array(shapes);
    this.#parent = new Int32Array(2 * shapes);
    this.#secondHalf = new Int32Array(2 * shapes);
    this.#waiting = new Int32Array(2 * shapes);
    this.#seconds = new Float64Array(2 * shapes);
    this.#least = new Float64Array(2 * shapes * needs.length).fill(Infinity);
    this.#most = new Float64Array(2 * shapes * needs.length);
  }

  /** Makes a tree of some shapes, which it reorders, and gives its root. */
  addTree(shapes: Uint32Array, parent = -1, depth = 0): number {
    const [node, { length }] = [this.#nodes++, this.#needs];
    this.#parent[node] = parent;
    const varying: Numbers[] = [];
    for (const [resource, needs] of this.#needs.entries()) {
      const at = node * length + resource;
      for (const shape of shapes) {
        this.#least[at] = Math.min(this.#least[at], needs[shape]);
        this.#most[at] = Math.max(this.#most[at], needs[shape]);
      }
      if (this.#least[at] < this.#most[at]) varying.push(needs);
    }
    if (varying.length === 0) {
      for (const shape of shapes) this.#leafOf[shape] = node;
      return node;
    }
    const needs = varying[depth % varying.length];
    shapes.sort((a, b) => needs[a] - needs[b]);
    // Equal needs stay together, so that many owners' shapes share one leaf.
    const median = needs[shapes[shapes.length >> 1]];
    const half =
      shapes.findIndex((shape) => needs[shape] >= median) ||
      shapes.findIndex((shape) => needs[shape] > median);
    this.addTree(shapes.subarray(0, half), node, depth + 1);
    this.#secondHalf[node] = this.addTree(shapes.subarray(half), node, depth + 1);
    return node;
  }

  /** Runs the clocks of a tree's shapes that need more of any resource than is free. */
  tick(node: number, free: Float64Array, seconds: number): void {
    if (this.#waiting[node] === 0) return;
    let allFit = true;
    for (let resource = 0, at = node * free.length; resource < free.length; resource++, at++) {
      if (this.#least[at] > free[resource]) {
        this.#seconds[node] += seconds;
        return;
      }
      if (this.#most[at] > free[resource]) allFit = false;
    }
    if (allFit) return;
    this.tick(node + 1, free, seconds);
    this.tick(this.#secondHalf[node], free, seconds);
  }

  /** A job begins (1) or stops (−1) waiting, and reads its clock. Only the difference has meaning. */
  read(shape: number, change: number): number {
    let seconds = 0;
    for (let node = this.#leafOf[shape]; node >= 0; node = this.#parent[node]) {
      this.#waiting[node] += change;
      seconds += this.#seconds[node];
    }
    return seconds;
  }
}
