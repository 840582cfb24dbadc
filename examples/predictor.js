// Predicts the run time of the user's latest finished job that had the same request.
// Queuelore calls predict when a job is submitted, and learn only when it has ended.
export default () => {
  const latest = new Map();
  const kindOf = (job) => `${job.user} ${job.requestedTime}`;
  return {
    // Seconds, or { forecast, low, high } with a 90% interval. With nothing, the request is used.
    predict: (job) => latest.get(kindOf(job)),
    learn(job, runtime) {
      latest.set(kindOf(job), runtime);
    },
  };
};
