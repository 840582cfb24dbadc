const DIGIT_BITS = 4;
const DIGIT_VALUES = 1 << DIGIT_BITS;

/** How much of one resource each owner holds, and who holds over half of it all. */
export class Holdings {
  total = 0;
  readonly #byOwner: Float64Array;
  /** For each place in an owner's number, what the owners with each digit there hold. */
  readonly #byDigit: Float64Array;

  constructor(owners: number) {
    const places = Math.ceil((32 - Math.clz32(owners)) / DIGIT_BITS);
    this.#byOwner = new Float64Array(owners);
    this.#byDigit = new Float64Array(places * DIGIT_VALUES);
  }

  /** Amounts must be whole, so that they cancel exactly. An owner of −1 is nobody. */
  add(owner: number, amount: number): void {
    this.total += amount;
    if (owner < 0) return;
    const byDigit = this.#byDigit;
    this.#byOwner[owner] += amount;
    for (let at = 0, rest = owner; at < byDigit.length; at += DIGIT_VALUES, rest >>= DIGIT_BITS)
      byDigit[at + (rest & (DIGIT_VALUES - 1))] += amount;
  }

  /** −1 if there is none. Such an owner's digits are those that hold over half. */
  majority(): number {
    const byDigit = this.#byDigit;
    const half = this.total / 2;
    let owner = 0;
    for (let at = 0, shift = 0; at < byDigit.length; at += DIGIT_VALUES, shift += DIGIT_BITS) {
      let digit = 0;
      while (digit < DIGIT_VALUES && !(byDigit[at + digit] > half)) digit++;
      if (digit === DIGIT_VALUES) return -1;
      owner |= digit << shift;
    }
    return this.#byOwner[owner] > half ? owner : -1;
  }
}
