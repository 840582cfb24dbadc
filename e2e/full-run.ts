/** Declares tests that run only with $REFERENCE_DATA, as in CI. Without it they are reported as skipped. */
export const inFullRun = (test) => (process.env.REFERENCE_DATA ? test : test.skip);
