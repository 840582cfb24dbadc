/** The bytes of `kernel.as.ts` as WebAssembly, which scripts/kernel.js writes beside this file. */
declare const bytes: number[];
export default bytes;
