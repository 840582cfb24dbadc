/** Lets tasks run side by side while there are cores for them and room for their copies of the data. */
export class Pool {
  readonly #size: number;
  readonly #budgetBytes: number;
  readonly #running = new Set<{ bytes: number; done: Promise<unknown> }>();

  constructor(size: number, budgetBytes: number) {
    this.#size = size;
    this.#budgetBytes = budgetBytes;
  }

  async run<T>(bytes: number, task: () => Promise<T>): Promise<T> {
    while (!this.#hasRoomFor(bytes)) await Promise.race([...this.#running].map(({ done }) => done));
    const result = task();
    const leave = (): boolean => this.#running.delete(entry);
    const entry = { bytes, done: result.then(leave, leave) };
    this.#running.add(entry);
    return result;
  }

  /** A task that is over the budget by itself still runs, alone. */
  #hasRoomFor(bytes: number): boolean {
    const used = [...this.#running].reduce((sum, entry) => sum + entry.bytes, 0);
    return (
      this.#running.size === 0 ||
      (this.#running.size < this.#size && used + bytes <= this.#budgetBytes)
    );
  }
}
