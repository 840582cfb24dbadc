import { textBytes } from "../limits";

const MULTIPLIER = 0x2c1b3c6d;
/** Texts are decoded this many bytes at a time, since each call is costly. */
const DECODED_BYTES = 2 ** 12;
const [encoder, decoder] = [new TextEncoder(), new TextDecoder("utf-8", { ignoreBOM: true })];

export const viewOf = ({ buffer, byteOffset, length }: Uint8Array) =>
  new DataView(buffer, byteOffset, length);

function areEqual(a: DataView, from: number, b: DataView, at: number, length: number): boolean {
  if (length < 4) {
    for (let i = 0; i < length; i++) if (a.getUint8(from + i) !== b.getUint8(at + i)) return false;
    return true;
  }
  for (let i = length - 4; i > 0; i -= 4)
    if (a.getInt32(from + i, true) !== b.getInt32(at + i, true)) return false;
  return a.getInt32(from, true) === b.getInt32(at, true);
}

function grown<T extends Uint8Array | Int32Array>(values: T, length: number): T {
  const larger = new (values.constructor as new (length: number) => T)(2 * length);
  larger.set(values);
  return larger;
}

/** Texts in UTF-8, end to end. `starts` has where each starts, and where the last one ends. */
export interface PackedTexts {
  bytes: Uint8Array;
  starts: Int32Array;
}

/** A dictionary that is looked up by bytes. It makes no string until its texts are asked for. */
export class TextStore {
  readonly #texts: string[] = [];
  #bytes = new Uint8Array(64);
  #view = viewOf(this.#bytes);
  #starts = new Int32Array(16);
  /** Pairs of a hash and an entry plus one, with linear probing. Never more than half are taken. */
  #slots = new Int32Array(16);
  #entries = 0;
  readonly #ignored: number;
  readonly #usage: { bytes: number };

  /** The `ignored` texts are not listed, and their code is −1. The others add to the `usage`. */
  constructor(ignored: string[], usage: { bytes: number }) {
    this.#usage = usage;
    for (const bytes of ignored.map((text) => encoder.encode(text)))
      this.#entryOf(viewOf(bytes), 0, bytes.length);
    this.#ignored = this.#entries;
  }

  get size(): number {
    return this.#entries - this.#ignored;
  }

  get texts(): string[] {
    while (this.#texts.length < this.size) this.#decodeMore();
    return this.#texts;
  }

  get packed(): PackedTexts {
    const starts = this.#starts.slice(this.#ignored, this.#entries + 1);
    return { bytes: this.#bytes.slice(0, starts.at(-1)), starts };
  }

  codeOf(source: DataView, from: number, to: number): number {
    return Math.max(-1, this.#entryOf(source, from, to) - this.#ignored);
  }

  /** The code of each of another store's texts. */
  codesOf({ bytes, starts }: PackedTexts): Int32Array {
    const source = viewOf(bytes);
    const codes = new Int32Array(starts.length - 1);
    for (let i = 0; i < codes.length; i++)
      codes[i] = this.#entryOf(source, starts[i], starts[i + 1]) - this.#ignored;
    return codes;
  }

  #entryOf(source: DataView, from: number, to: number): number {
    let hash = to - from;
    let bits = 0;
    const isWord = to - from >= 4;
    for (let at = from; at < to; ) {
      // The last word overlaps the one before it.
      const piece = isWord ? source.getInt32(Math.min(at, to - 4), true) : source.getUint8(at);
      at += isWord ? 4 : 1;
      bits |= piece;
      hash = Math.imul(hash ^ piece, MULTIPLIER);
      hash ^= hash >>> 15;
    }
    const slots = this.#slots;
    const mask = slots.length - 2;
    let slot = hash & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      const entry = slots[slot + 1] - 1;
      if (slots[slot] === hash && this.#holds(entry, source, from, to)) return entry;
    }
    const isAscii = (bits & 0x80808080) === 0;
    const shown = isAscii ? undefined : respelt(source, from, to);
    if (shown) return this.#entryOf(viewOf(shown), 0, shown.length);
    slots[slot] = hash;
    slots[slot + 1] = this.#entries + 1;
    return this.#add(source, from, to);
  }

  #holds(entry: number, source: DataView, from: number, to: number): boolean {
    const start = this.#starts[entry];
    const length = to - from;
    return (
      this.#starts[entry + 1] - start === length &&
      areEqual(this.#view, start, source, from, length)
    );
  }

  #add(source: DataView, from: number, to: number): number {
    const entry = this.#entries++;
    const shift = this.#starts[entry] - from;
    if (to + shift > this.#bytes.length) {
      this.#bytes = grown(this.#bytes, to + shift);
      this.#view = viewOf(this.#bytes);
    }
    const bytes = this.#bytes;
    for (let at = from; at < to; at++) bytes[at + shift] = source.getUint8(at);
    if (entry + 2 > this.#starts.length) this.#starts = grown(this.#starts, entry + 1);
    this.#starts[entry + 1] = to + shift;
    this.#usage.bytes += textBytes(to - from);
    if (4 * this.#entries > this.#slots.length) this.#rehash();
    return entry;
  }

  #decodeMore(): void {
    const starts = this.#starts;
    const first = this.#ignored + this.#texts.length;
    const base = starts[first];
    let end = first + 1;
    while (end < this.#entries && starts[end + 1] - base <= DECODED_BYTES) end++;
    const all = decoder.decode(this.#bytes.subarray(base, starts[end]));
    const isAscii = all.length === starts[end] - base;
    for (let entry = first; entry < end; entry++) {
      this.#texts.push(
        isAscii
          ? all.slice(starts[entry] - base, starts[entry + 1] - base)
          : decoder.decode(this.#bytes.subarray(starts[entry], starts[entry + 1])),
      );
    }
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

/** For bytes that are not UTF-8, or not in normal form C, those of the text that they show as. */
function respelt(source: DataView, from: number, to: number): Uint8Array | undefined {
  const bytes = new Uint8Array(source.buffer, source.byteOffset + from, to - from);
  const shown = encoder.encode(decoder.decode(bytes).normalize());
  return shown.some((byte, i) => byte !== bytes[i]) ? shown : undefined;
}
