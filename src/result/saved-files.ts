export { CLUTTER } from "../trace/clutter";

/** The files of a project's source, which is one itself unless it lists others. */
export function filesOfSource<File extends { name: string; size: number; sha256: string }>(source: {
  name: string;
  size: number;
  sha256: string;
  files?: File[];
}) {
  const { name, size, sha256, files } = source;
  return files ?? ([{ name, size, sha256 }] as File[]);
}

/** The hashes of the sources that a pinned figure is made from. */
export function sourcesOfPin(pin: {
  panels: { recipe: Sourced & { inputs?: Sourced[] } }[];
}): string[] {
  return pin.panels
    .flatMap(({ recipe }) => [recipe, ...(recipe.inputs ?? [])])
    .map(({ source }) => source);
}

interface Sourced {
  source: string;
}
