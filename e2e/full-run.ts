const { ALL_TESTS, REFERENCE_DATA } = process.env;

/** Declares slow tests. Unless one of those two is set, as in CI, they are reported as skipped. */
export const inFullRun = (test) => (ALL_TESTS || REFERENCE_DATA ? test : test.skip);
