/** FNV-1a, but from a start that stays a small integer. */
const HASH_START = 5381;
const FNV_PRIME = 0x01000193;
const [encoder, decoder] = [new TextEncoder(), new TextDecoder("utf-8", { ignoreBOM: true })];

function grown<T extends Uint8Array | Uint32Array>(values: T, length: number): T {
  if (length <= values.length) return values;
  const larger = new (values.constructor as new (length: number) => T)(2 * length);
  larger.set(values);
  return larger;
}

/** A dictionary that is looked up by bytes, so that only a text's first appearance makes a string. */
export class TextStore {
  readonly texts: string[] = [];
  #bytes = new Uint8Array(256);
  /** Where each text's bytes start, and where the last one's end. */
  #starts = new Uint32Array(16);
  /** Pairs of a hash and an entry plus one, with linear probing. Never more than half are taken. */
  #slots = new Int32Array(32);
  #entries = 0;
  #last = 0;
  readonly #ignored: number;

  /** The `ignored` texts are not listed, and their code is −1. */
  constructor(ignored: string[]) {
    for (const bytes of ignored.map((text) => encoder.encode(text)))
      this.#entryOf(bytes, 0, bytes.length);
    this.#ignored = this.texts.splice(0).length;
  }

  codeOf(source: Uint8Array, from: number, to: number): number {
    if (this.#entries === 0 || !this.#holds(this.#last, source, from, to))
      this.#last = this.#entryOf(source, from, to);
    return this.#last < this.#ignored ? -1 : this.#last - this.#ignored;
  }

  #entryOf(source: Uint8Array, from: number, to: number): number {
    let hash = HASH_START;
    for (let at = from; at < to; at++) hash = Math.imul(hash ^ source[at], FNV_PRIME);
    hash ^= hash >>> 15;
    const slots = this.#slots;
    const mask = slots.length - 2;
    let slot = hash & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      const entry = slots[slot + 1] - 1;
      if (slots[slot] === hash && this.#holds(entry, source, from, to)) return entry;
    }
    return this.#add(source.subarray(from, to), slot, hash);
  }

  #holds(entry: number, source: Uint8Array, from: number, to: number): boolean {
    const bytes = this.#bytes;
    const shift = this.#starts[entry] - from;
    if (this.#starts[entry + 1] !== to + shift) return false;
    for (let at = from; at < to; at++) if (bytes[at + shift] !== source[at]) return false;
    return true;
  }

  #add(bytes: Uint8Array, slot: number, hash: number): number {
    const text = decoder.decode(bytes);
    // Bytes that are not UTF-8, or not in normal form C, get the code of the text that they show as.
    const isAscii = text.length === bytes.length && !text.includes("\ufffd");
    const shown = isAscii ? undefined : encoder.encode(text.normalize());
    if (shown?.some((byte, i) => byte !== bytes[i])) return this.#entryOf(shown, 0, shown.length);

    this.texts.push(text);
    const entry = this.#entries++;
    const start = this.#starts[entry];
    this.#bytes = grown(this.#bytes, start + bytes.length);
    this.#bytes.set(bytes, start);
    this.#starts = grown(this.#starts, entry + 2);
    this.#starts[entry + 1] = start + bytes.length;
    this.#slots[slot] = hash;
    this.#slots[slot + 1] = entry + 1;
    if (4 * this.#entries > this.#slots.length) this.#rehash();
    return entry;
  }

  #rehash(): void {
    const old = this.#slots;
    const slots = new Int32Array(2 * old.length);
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = old[from] & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.#slots = slots;
  }
}
