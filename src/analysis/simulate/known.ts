/** The stored fields that a scheduler and its predictors may read. */
export const SUBMITTED_WITH = [
  ...["requestedTime", "requestedProcessors", "requestedMemory", "processors", "nodes", "gpus"],
  ...["name", "executable", "user", "group", "account", "project", "queue", "partition", "qos"],
];

export const KNOWN_AT_SUBMISSION = ["submit", "hour", "weekday", ...SUBMITTED_WITH];

export const REPLAY_FIELDS = ["submit", "wait", "runtime", ...SUBMITTED_WITH];
