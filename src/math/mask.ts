/** Marks chosen positions with 1 and the others with 0. It must not change once it has been used. */
export type Mask = Uint8Array;

const positions = new WeakMap<Mask, Uint32Array>();

/** The chosen positions. They are cached, since a brush makes a dozen passes over one mask. */
export function rowsInMask(mask: Mask): Uint32Array {
  let chosen = positions.get(mask);
  if (!chosen) {
    const room = new Uint32Array(mask.length);
    let count = 0;
    for (let i = 0; i < mask.length; i++) {
      room[count] = i;
      count += mask[i];
    }
    chosen = room.subarray(0, count);
    positions.set(mask, chosen);
  }
  return chosen;
}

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
