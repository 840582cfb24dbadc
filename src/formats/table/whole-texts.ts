import { countAtMost } from "../../math/order";

/** A Map fails past 16.7 million keys. */
const MAX_LOOKED_UP = 2 ** 23;

/** Adds whole numbers to a list of texts, each once. Ids mostly rise, and those need no Map. */
export class WholeTexts {
  readonly #texts: string[];
  readonly #rising: number[] = [];
  readonly #risingCodes: number[] = [];
  readonly #others = new Map<number, number>();

  constructor(texts: string[]) {
    this.#texts = texts;
  }

  codeOf(value: number): number {
    if (!(value <= (this.#rising.at(-1) ?? NaN))) {
      this.#rising.push(value);
      this.#risingCodes.push(this.#texts.length);
      return this.#texts.push(String(value)) - 1;
    }
    const known = this.#others.get(value);
    if (known !== undefined) return known;
    const place = countAtMost(this.#rising, value) - 1;
    const code =
      this.#rising[place] === value
        ? this.#risingCodes[place]
        : this.#texts.push(String(value)) - 1;
    if (this.#others.size < MAX_LOOKED_UP) this.#others.set(value, code);
    return code;
  }
}
