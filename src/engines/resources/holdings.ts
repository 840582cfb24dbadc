/** How much of one resource each owner holds, and who holds over half of it all. */
export class Holdings {
  total = 0;
  readonly #byOwner: Float64Array;
  /** For each bit of an owner's number, what the owners with that bit hold. */
  readonly #byBit: Float64Array;

  constructor(owners: number) {
    this.#byOwner = new Float64Array(owners);
    this.#byBit = new Float64Array(32 - Math.clz32(owners));
  }

  /** Amounts must be whole, so that they cancel exactly. An owner of −1 is nobody. */
  add(owner: number, amount: number): void {
    this.total += amount;
    if (owner < 0) return;
    this.#byOwner[owner] += amount;
    for (let bit = 0; owner >> bit > 0; bit++) this.#byBit[bit] += ((owner >> bit) & 1) * amount;
  }

  /** −1 if there is none. Such an owner's bits are those that hold over half. */
  majority(): number {
    let owner = 0;
    for (let bit = 0; bit < this.#byBit.length; bit++)
      owner |= +(2 * this.#byBit[bit] > this.total) << bit;
    return 2 * this.#byOwner[owner] > this.total ? owner : -1;
  }
}
