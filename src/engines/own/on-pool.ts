import type { Policy } from "../scheduling/policies/policy";
import { OwnQueue } from "./own-queue";

/** A user's policy on one pool. As in pyss, it is asked after each submission and each end. */
export const ownPolicy =
  (path: string): Policy =>
  (machine, context) => {
    const { processors, width, length } = machine;
    const queue = new OwnQueue(path, context, { processors });

    function pass(): void {
      // The machine frees a job that is planned to end at this moment before its end is handled.
      queue.removeDue(machine.now);
      let choices: { job: number }[];
      do {
        choices = queue.ask(machine.now, machine.free);
        for (const { job } of choices) {
          if (width[job] > machine.free) throw queue.overCommitted(job, width[job], machine.free);
          machine.start(job);
          queue.started(job, machine.plannedEnd(job));
        }
      } while (choices.length > 0 && queue.anyFits(machine.free));
    }

    return {
      learners: [context.planner],
      submitted(job) {
        length[job] = context.planner.forecast(job, machine.now).point;
        queue.add(job, width[job], length[job]);
        pass();
      },
      ended(job) {
        queue.remove(job);
        pass();
      },
      extended: (job) => queue.extended(job, machine.plannedEnd(job)),
      stalled: () => queue.stalled(),
      close: () => queue.close(),
    };
  };
