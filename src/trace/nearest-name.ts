import leven from "leven";

const LEAST_PREFIX = 3;

/** As in "Did you mean runtime? ", ready to go before another sentence. Empty if no name is near. */
export function didYouMean(typed: string, names: Iterable<string>): string {
  const given = typed.toLowerCase();
  const sorted = (text: string) => [...text].sort().join("");
  const allowed = Math.min(Math.max(1, Math.floor(given.length / 3)), given.length - 1);
  let [nearest, least] = ["", allowed + 1];
  for (const name of names) {
    const known = name.toLowerCase();
    let distance = leven(given, known, { maxDistance: allowed + 2 });
    // Two swapped letters are one slip.
    if (distance === 2 && sorted(given) === sorted(known)) distance = 1;
    // The start of a name counts, but less than any slip.
    if (given.length >= LEAST_PREFIX && known.startsWith(given))
      distance = Math.min(distance, allowed + 0.5);
    if (distance < least) [nearest, least] = [name, distance];
  }
  return nearest && `Did you mean ${nearest}? `;
}
