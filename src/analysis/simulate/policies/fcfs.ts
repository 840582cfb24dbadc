import { NONE } from "../queue";
import type { Policy } from "./policy";

/** First come, first served: starts the head of the queue while it fits. */
export const fcfs: Policy = (machine, queue) => {
  while (queue.first !== NONE && machine.width[queue.first] <= machine.free) {
    machine.start(queue.first);
  }
};
