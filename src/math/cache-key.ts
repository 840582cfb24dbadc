/** A longer list is compared by identity. */
const MAX_COMPARED_ITEMS = 1024;

const identities = new WeakMap<object, number>();
let identified = 0;

const isOpaque = (value: unknown) => ArrayBuffer.isView(value) || typeof value === "function";

/** A short list, or a plain object that holds no typed array and no function. */
function isPlainData(value: object): boolean {
  if (Array.isArray(value)) return value.length <= MAX_COMPARED_ITEMS;
  return Object.getPrototypeOf(value) === Object.prototype && !Object.values(value).some(isOpaque);
}

/** A text that is equal for equal arguments, and the first of them that is compared by identity. */
export function keyOf(given: unknown[]): { text: string; owner?: object } {
  let owner: object | undefined;
  function write(value: unknown): string {
    if (typeof value === "string") return JSON.stringify(value);
    if (Object(value) !== value) return String(value);
    const object = value as object;
    if (isPlainData(object))
      return Array.isArray(object)
        ? `[${object.map(write)}]`
        : `{${Object.entries(object).map(write)}}`;
    owner ??= object;
    if (!identities.has(object)) identities.set(object, ++identified);
    return `#${identities.get(object)}`;
  }
  return { text: write(given), owner };
}
