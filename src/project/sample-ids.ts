/** The id of the synthetic sample, which has no file to hash. */
export const SAMPLE_ID = "sample-resources";
/** The sample with processors and times alone, which stored projects may have. */
export const PLAIN_SAMPLE_ID = "sample";
export const isSample = (id: string) => id === SAMPLE_ID || id === PLAIN_SAMPLE_ID;
