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

/** Whether any of the named inputs is synthetic, which an answer must then say. */
export const isSynthetic = (sources: Source[], ...inputs: string[]) =>
  sources.some(({ input, standing }) => standing === "synthetic" && inputs.includes(input));
