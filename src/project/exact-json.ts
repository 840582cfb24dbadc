// JSON for plain data that loses nothing: NaN, infinities, −0, undefined, typed arrays and objects
// that occur twice. Whatever JSON lacks, and so every array too, is an array led by a tag.

const TYPED_ARRAYS = [
  Float64Array,
  Float32Array,
  Int32Array,
  Uint32Array,
  Int16Array,
  Uint16Array,
  Int8Array,
  Uint8Array,
];

export function toExactJson(data: unknown): string {
  const places = new Map<object, number>();
  function encode(value: unknown): unknown {
    if (value === undefined) return ["undefined"];
    if (Object.is(value, -0)) return ["number", "-0"];
    if (typeof value === "number") return Number.isFinite(value) ? value : ["number", `${value}`];
    if (value === null || typeof value === "string" || typeof value === "boolean") return value;
    if (places.has(value)) return ["same", places.get(value)];
    places.set(value, places.size);
    const list = [Array, ...TYPED_ARRAYS].find((type) => value instanceof type);
    if (list) return [list.name, Array.from(value as unknown[], encode)];
    if (Object.getPrototypeOf(value) !== Object.prototype)
      throw new Error(`A ${value.constructor?.name} is not plain data.`);
    return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, encode(each)]));
  }
  return JSON.stringify(encode(data));
}

export function fromExactJson(text: string): unknown {
  const objects: unknown[] = [];
  function decode(json: unknown): unknown {
    if (json === null || typeof json !== "object") return json;
    if (!Array.isArray(json))
      return numbered(() =>
        Object.fromEntries(Object.entries(json).map(([key, each]) => [key, decode(each)])),
      );
    const [tag, content] = json;
    if (tag === "undefined") return undefined;
    if (tag === "number") return Number(content);
    if (tag === "same") return objects[content];
    if (tag === "Array") return numbered(() => content.map(decode));
    const Typed = TYPED_ARRAYS.find(({ name }) => name === tag);
    if (!Typed) throw new Error(`The tag ${tag} is unknown.`);
    return numbered(() => new Typed(content.map(decode) as number[]));
  }
  /** An object has its place before those that are in it. */
  function numbered(make: () => unknown): unknown {
    const place = objects.push(undefined) - 1;
    objects[place] = make();
    return objects[place];
  }
  return decode(JSON.parse(text));
}
