/** A Map fails past 16.7 million keys. A column with this many texts has hardly any repeats. */
const MOST_LOOKED_UP = 2 ** 23;

/** Gives each distinct text a code, in order of appearance. */
export class Dictionary {
  readonly texts: string[] = [];
  readonly #codes = new Map<string, number>();

  codeOf(text: string): number {
    const known = this.#codes.get(text);
    if (known !== undefined) return known;
    // A slice of a string keeps the whole string alive, and this makes a copy.
    const copy = ` ${text}`.slice(1);
    if (this.#codes.size < MOST_LOOKED_UP) this.#codes.set(copy, this.texts.length);
    return this.texts.push(copy) - 1;
  }
}
