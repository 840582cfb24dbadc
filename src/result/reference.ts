/** A publication, as BibTeX has it. */
export interface Reference {
  key: string;
  /** What it is cited for, as in "EASY backfilling". */
  topic: string;
  type: "article" | "inproceedings";
  fields: Record<string, string>;
}
