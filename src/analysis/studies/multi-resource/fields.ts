/** Of each, the first that a log has is used. */
export const OWNERS = ["user", "account", "group", "job_name", "qos"];
export const QUEUES = ["group", "account", "queue", "partition", "qos", ...OWNERS];
export const KINDS = ["user", "executable", "qos"];
export const PARENTS = ["job", "job_name"];
