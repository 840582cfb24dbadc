import code from "./compiled.js";

// The thread's one instance of `kernel.as.ts`, which says what these are. A call overwrites the
// results of the last, so use them before any `await`.

interface Kernel {
  cutRows(
    from: number,
    end: number,
    most: number,
    width: number,
    delimiter: number,
    quote: number,
  ): number;
  readColumn(place: number, stride: number, rows: number, holdsClocks: boolean): number;
  readCell(from: number, to: number, slot: number): number;
  readSwfRows(from: number, end: number, width: number): number;
  stoppedAt(): number;
  lineCount(): number;
  fieldsWithFractions(): number;
}

const { exports } = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(code)));
const { buffer } = exports.memory as WebAssembly.Memory;
const constant = (name: string): number => (exports[name] as WebAssembly.Global).value;

export const {
  cutRows,
  readColumn,
  readCell,
  readSwfRows,
  stoppedAt,
  lineCount,
  fieldsWithFractions,
} = exports as unknown as Kernel;

export const [BATCH_ROWS, FIELD_STRIDE, CELL] = ["BATCH_ROWS", "FIELD_STRIDE", "CELL"].map(
  constant,
);
export const bytes = new Uint8Array(buffer);
export const view = new DataView(buffer);
export const cell = new Uint8Array(buffer, CELL, constant("CELL_BYTES"));
export const isNamed = new Uint8Array(buffer, constant("IS_NAMED"));
export const kinds = new Uint16Array(buffer, constant("KINDS"));
export const lines = new Int32Array(buffer, constant("LINES"));
export const wholes = new Int32Array(buffer, constant("WHOLES"));
export const values = new Float64Array(buffer, constant("VALUES"));
export const bounds = new Int32Array(buffer, constant("BOUNDS"));

const BLOCK_BYTES = constant("BLOCK_BYTES");
let loaded = new WeakSet<Uint8Array>();

/** Puts a block of whole lines at the start of `bytes`. False if it does not fit. */
export function load(block: Uint8Array): boolean {
  if (block.length > BLOCK_BYTES) return false;
  if (!loaded.has(block)) {
    bytes.set(block);
    loaded = new WeakSet([block]);
  }
  return true;
}
