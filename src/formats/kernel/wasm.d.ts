/** See scripts/assemblyscript.js. */
declare module "*.as?wasm" {
  const bytes: number[];
  export default bytes;
}
