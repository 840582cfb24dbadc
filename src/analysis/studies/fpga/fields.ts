/** The first of these that a log has names a task's configuration. */
export const CONFIGURATIONS = ["executable", "job", "user"];
