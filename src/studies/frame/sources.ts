/** One of a study's inputs, and where it comes from. */
export interface Source {
  input: string;
  standing: "measured" | "assumed" | "synthetic";
  detail: string;
}

export const synthetic = (input: string, detail: string): Source => ({
  input,
  standing: "synthetic",
  detail,
});

export const assumed = (input: string, detail: string): Source => ({
  input,
  standing: "assumed",
  detail,
});
