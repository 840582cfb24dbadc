// How a researcher's own methods are named in parameters. This file loads none of them.

/** A column of the jobs that holds run times, in seconds. */
export type ColumnMethod = `column:${string}`;
/** A module, or a program. */
export type CodePath = `${string}/${string}` | `${string}.js` | `${string}.mjs`;

/** A program stays on disk, and its hash shows that it is still the same. */
export type Program = { file: string; sha256: string };

/** By path, each module's text, or where a program is. */
export type Code = Record<string, string | Program>;

export interface CodeOptions {
  code?: Code;
  seed: number;
  /** The seconds that the code may take for one answer. */
  timeLimit?: number;
  /** A number of the user's own, which a sweep can vary. */
  amount?: number;
}

export const DEFAULT_TIME_LIMIT = 10;

const PREFIX = "column:";

export const isColumn = (id: unknown): id is ColumnMethod => String(id).startsWith(PREFIX);
export const isModule = (id: unknown): id is CodePath => !isColumn(id) && /\.m?js$/i.test(`${id}`);
export const isPath = (id: unknown): id is CodePath =>
  isModule(id) || (!isColumn(id) && /[\\/]/.test(String(id)));

export const columnIn = (id: ColumnMethod) => id.slice(PREFIX.length).trim();

export const fileNameOf = (path: string) => path.replace(/^.*[\\/]/, "");

/** What tables call a method: `./policies/mine.js` is `mine`, and `column:forest` is `forest`. */
export function shortName(id: string): string {
  if (isColumn(id)) return columnIn(id);
  return isPath(id) ? fileNameOf(id).replace(/(?<=.)\.\w+$/, "") : id;
}

/** As in "the column forest" and "the module mine.js", for a sentence. */
export const describeOwn = (id: string) =>
  isColumn(id)
    ? `the column ${columnIn(id)}`
    : `the ${isModule(id) ? "module" : "program"} ${fileNameOf(id)}`;

/** A list such as `last-two, column:forest`. Our own names may also have only spaces between them. */
export function methodsIn(list: string): string[] {
  const pieces = list.split(/[,;]/).map((piece) => piece.trim());
  const isOneName = (piece: string) => [isColumn, isPath].some((is) => is(piece.split(/\s/)[0]));
  return pieces.flatMap((piece) => (isOneName(piece) ? piece : (piece.match(/\S+/g) ?? [])));
}
