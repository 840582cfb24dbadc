const numbers = new WeakMap<object, number>();
let numbered = 0;

/** Tells these objects from all others, in a memo's version. */
export function versionOf(...objects: object[]): string {
  return objects.map((each) => numbers.get(each) ?? numbers.set(each, ++numbered).get(each)).join();
}
