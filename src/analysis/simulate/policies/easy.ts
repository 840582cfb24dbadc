import { NONE } from "../queue";
import { fcfs } from "./fcfs";
import type { Policy } from "./policy";

/** EASY backfilling, after Lifka: a later job may start if that cannot delay the head of the queue. */
export const easy: Policy = (machine, queue) => {
  fcfs(machine, queue);
  const head = queue.first;
  if (head === NONE || queue.after(head) === NONE || machine.free === 0) return;
  const { now, width, estimate } = machine;
  let { shadowTime, extra } = machine.shadowOf(width[head]);
  for (let job = queue.after(head); job !== NONE && machine.free > 0; job = queue.after(job)) {
    if (width[job] > machine.free) continue;
    if (now + estimate[job] > shadowTime) {
      if (width[job] > extra) continue;
      extra -= width[job];
    }
    machine.start(job);
  }
};
