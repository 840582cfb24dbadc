/** The series that a job trace gives, by the name that a parameter takes. */
export const TRACE_MEASURES = {
  arrivals: "Arrivals",
  load: "Busy processors",
  queue: "Waiting jobs",
};
