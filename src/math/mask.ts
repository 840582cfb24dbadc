import { cached } from "./cache";
/** Marks chosen positions with 1 and the others with 0. It must not change once it has been used. */
export type Mask = Uint8Array;

/** The chosen positions. */
export const rowsInMask = cached((mask: Mask): Uint32Array => {
  let count = 0;
  for (let i = 0; i < mask.length; i++) count += mask[i];
  const chosen = new Uint32Array(count);
  for (let i = 0, at = 0; at < count; i++) {
    chosen[at] = i;
    at += mask[i];
  }
  return chosen;
});

/** An absent mask chooses everything, in the arguments and in the result. */
export function intersection(given: (Mask | undefined)[]): Mask | undefined {
  const masks = given.filter((mask) => mask !== undefined);
  return masks.length < 2 ? masks[0] : masks.slice(1).reduce(both, masks[0].slice());
}

/** Overwrites `a`. */
export function both(a: Mask, b: Mask): Mask {
  for (let i = 0; i < a.length; i++) a[i] &= b[i];
  return a;
}

/** Overwrites `a`. */
export function either(a: Mask, b: Mask): Mask {
  for (let i = 0; i < a.length; i++) a[i] |= b[i];
  return a;
}

export function complement(mask: Mask): Mask {
  const others = new Uint8Array(mask.length);
  for (let i = 0; i < mask.length; i++) others[i] = mask[i] ^ 1;
  return others;
}
