import type { Recorded } from "../trace/recorded-use";
import type { DatasetKind } from "../trace/trace";
import type { StudyTable, TableRow } from "./study-tables";

/** What a study has to work on. The list of studies and a run both judge by this. */
export interface OpenData {
  kind: DatasetKind;
  isSynthetic: boolean;
  recorded: Recorded[];
  /** Whether the study has series as a further input. */
  hasSeries: boolean;
  parameters: Record<string, unknown>;
  rowsOf<Key extends string>(table: StudyTable<Key>): TableRow<Key>[];
}

/** An input that a study's answer rests on. Without it, the study is only a demonstration. */
export interface Need {
  /** As in "the jobs' use of CPU". */
  input: string;
  /** What a demonstration takes in its place, as in "made-up profiles of use". */
  standIn: string;
  /** Completes "For a finding, …". Unset if no format records the input. */
  how?: string;
  isMet(open: OpenData): boolean;
}

/** A study's entry in the gallery. */
export interface StudyCard {
  heading: string;
  /** The authors whose method the study follows. */
  after: string;
  /** Sentences on what comes from those authors, and what is our own. */
  credit: string;
  /** The inputs that its answer rests on. */
  needs: Need[];
  /** Each table is both a parameter and an input, under the same name. */
  tables: StudyTable[];
  /** Whether a series with these column labels can be the study's extra input. */
  suits?(labels: string[]): boolean;
}
