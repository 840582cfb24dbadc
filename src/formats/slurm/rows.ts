import type { Grid } from "../table/grid";
import { isEmptyRow } from "../table/header";
import { plainName } from "../table/names";
import { FREE_TEXT, mayLackLast, patternOf } from "./columns";

const MAX_SURPLUS = 200;
const MAX_LINES_IN_A_ROW = 1000;

interface Line {
  cells: string[];
  line: number;
}

/** sacct escapes nothing, so a job's name or command can hold delimiters and line ends. This mends such rows. */
export class SacctRows {
  readonly #grid: Grid;
  readonly #delimiter: string;
  readonly #width: number;
  readonly #narrowest: number;
  readonly #patterns: (RegExp | undefined)[];
  /** The columns of free text, the likeliest to hold a delimiter first. */
  readonly #free: number[];
  /** The last whole row, whose last cell may still go on. */
  #held?: Line;
  /** Lines that are too short to be a row by themselves. */
  #fragments: Line[] = [];
  /** How many cells they have together. */
  #joinedWidth = 0;

  constructor(grid: Grid, names: string[], delimiter: string) {
    const plain = names.map(plainName);
    this.#grid = grid;
    this.#delimiter = delimiter;
    this.#width = names.length;
    this.#narrowest = names.length - +mayLackLast(names);
    this.#patterns = names.map(patternOf);
    this.#free = FREE_TEXT.map((name) => plain.indexOf(name)).filter((column) => column >= 0);
  }

  get isJoiningLines(): boolean {
    return this.#fragments.length > 0;
  }

  add(cells: string[], line: number): void {
    const isPlain = cells.length === this.#width && !this.isJoiningLines;
    const whole = isPlain ? cells : this.#fitted(cells);
    if (whole || this.#grid.isHeader(cells)) {
      if (!isPlain) this.#giveUpFragments();
      this.#hold(whole ?? cells, line);
    } else this.#addPiece(cells, line);
  }

  #addPiece(cells: string[], line: number): void {
    const pieces = this.#fragments;
    this.#joinedWidth = (pieces.length > 0 ? this.#joinedWidth : 1) + cells.length - 1;
    pieces.push({ cells, line });
    if (this.#joinedWidth < this.#narrowest && pieces.length < MAX_LINES_IN_A_ROW) return;
    this.#fragments = pieces.slice(0, -1);
    // The row starts with some line that has a delimiter; those before it end the row above.
    for (const [first, piece] of pieces.slice(0, -1).entries()) {
      const mended = piece.cells.length > 1 && this.#fitted(joinLines(pieces.slice(first)));
      if (!mended) continue;
      this.#fragments = pieces.slice(0, first);
      this.#giveUpFragments();
      this.#hold(mended, piece.line);
      return;
    }
    this.#giveUpFragments();
    if (cells.length >= this.#narrowest) this.#hold(cells, line);
    else if (!isEmptyRow(cells) || cells.length > 1) this.#addPiece(cells, line);
  }

  end(): void {
    this.#giveUpFragments();
    this.#release();
  }

  #hold(cells: string[], line: number): void {
    this.#release();
    this.#held = { cells, line };
  }

  #release(): void {
    if (this.#held) this.#grid.add(this.#held.cells, this.#held.line);
    this.#held = undefined;
  }

  /** A fragment with no delimiter goes on with free text in the last column. Any other is malformed. */
  #giveUpFragments(): void {
    const last = this.#width - 1;
    for (const { cells, line } of this.#fragments.splice(0)) {
      if (isEmptyRow(cells)) continue;
      const isText = cells.length === 1 && !cells[0].startsWith("sacct: ");
      if (this.#held && isText && this.#free.includes(last))
        this.#held.cells[last] += `\n${cells[0]}`;
      else this.#hold(cells, line);
    }
  }

  /**
   * Joins surplus cells back into the free-text columns, if the other columns then match their
   * patterns.
   */
  #fitted(given: string[]): string[] | undefined {
    const cells =
      given.length === this.#narrowest && this.#narrowest < this.#width ? [...given, ""] : given;
    const surplus = cells.length - this.#width;
    if (surplus < 0 || surplus > MAX_SURPLUS) return undefined;
    const deadEnds = new Set<number>();
    const restFrom = (column: number, taken: number): string[] | undefined => {
      if (column === this.#width) return taken === surplus ? [] : undefined;
      if (deadEnds.has(column * (surplus + 1) + taken)) return undefined;
      for (const extra of this.#sharesOf(column, surplus - taken)) {
        const cell = cells.slice(column + taken, column + taken + extra + 1).join(this.#delimiter);
        const rest =
          this.#patterns[column]?.test(cell.trim()) === false
            ? undefined
            : restFrom(column + 1, taken + extra);
        if (rest) return [extra > 0 ? cell.replace(/^"(.*)"$/s, "$1") : cell, ...rest];
      }
      deadEnds.add(column * (surplus + 1) + taken);
      return undefined;
    };
    return restFrom(0, 0);
  }

  /** How much of the surplus a column may take, in the order in which to try. */
  #sharesOf(column: number, left: number): number[] {
    const rank = this.#free.indexOf(column);
    const shares = Array.from({ length: rank < 0 ? 1 : left + 1 }, (_, extra) => extra);
    const hasLikelierAfter = this.#free.slice(0, rank).some((other) => other > column);
    return hasLikelierAfter ? shares : shares.reverse();
  }
}

function joinLines([first, ...rest]: Line[]): string[] {
  const cells = [...first.cells];
  for (const {
    cells: [continued, ...more],
  } of rest) {
    cells[cells.length - 1] += `\n${continued}`;
    cells.push(...more);
  }
  return cells;
}
