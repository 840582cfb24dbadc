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

/** Whether a sentence must own that one of these inputs is made up. */
export const isSynthetic = (sources: Source[], ...inputs: string[]) =>
  sources.some(({ input, standing }) => standing === "synthetic" && inputs.includes(input));
