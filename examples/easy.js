// EASY backfilling. Queuelore calls the outer function once, and the inner one
// after each submission and each end. That returns the jobs to start now.
export default () =>
  ({ now, free, waiting, running }) => {
    // Start jobs in order of submission, for as long as they fit.
    const start = [];
    let next = 0;
    for (; next < waiting.length && waiting[next].processors <= free; next++) {
      free -= waiting[next].processors;
      start.push(waiting[next]);
    }
    const head = waiting[next];
    if (!head || free === 0) return start;

    // Find when the first job left will fit, and how many processors it leaves over then.
    const endOf = (job) => (job.start ?? now) + job.estimate;
    // The running jobs come in order of their planned ends.
    const byEnd =
      start.length > 0 ? [...running, ...start].sort((a, b) => endOf(a) - endOf(b)) : running;
    let [shadow, extra] = [now, free - head.processors];
    for (const job of byEnd) {
      if (extra >= 0 && endOf(job) > shadow) break;
      shadow = endOf(job);
      extra += job.processors;
    }

    // Any later job may start now if it cannot delay that one.
    for (const job of waiting.slice(next + 1)) {
      const outlasts = now + job.estimate > shadow;
      if (job.processors > free || (outlasts && job.processors > extra)) continue;
      if (outlasts) extra -= job.processors;
      free -= job.processors;
      start.push(job);
    }
    return start;
  };
