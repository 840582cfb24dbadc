import type { InputError } from "../../trace/errors";
import type { CodeOptions } from "../../trace/method-names";
import type { Seconds } from "../../trace/metrics";
import type { JobObject } from "./job-objects";
import { OwnModule } from "./module";

// docs/own-methods.md describes these to the authors of policies.

export interface NodeObject {
  name: string;
  cpus: number;
  memory: number | null;
  gpus: number;
}

/** What a policy is told once. */
export interface Setup {
  processors: number;
  amount?: number;
  gpus?: number;
  nodes?: NodeObject[];
}

/** What a policy is told whenever it is asked. The lists of changes are since it was last asked. */
export interface State {
  now: Seconds;
  free: number;
  waiting: JobObject[];
  running: JobObject[];
  submitted: JobObject[];
  ended: JobObject[];
  /** Running jobs whose estimate has grown. */
  extended: JobObject[];
  /** Waiting jobs that were cancelled. */
  withdrawn: JobObject[];
  freeGpus?: number;
  /** What is free on each node. */
  nodes?: NodeObject[];
  fits?(job: JobObject): boolean;
}

/** A user's policy, whether it is a module or a program. `when` says what was happening. */
export interface Decider {
  decide(state: State, when: () => string): unknown;
  fault(when: string, what: string): InputError;
  close?(): void;
}

export function moduleDecider(path: string, setup: Setup, options: CodeOptions): Decider {
  const module = new OwnModule(path, options);
  const decide = module.start(setup);
  if (typeof decide !== "function")
    throw module.fault(
      "before the first job",
      "a policy's default export must return the function that chooses jobs.",
    );
  return {
    decide: (state, when) => module.call(() => decide(state), when),
    fault: (when, what) => module.fault(when, what),
  };
}

/** An answer names a job by its object or its id. */
export const idIn = (choice: unknown) =>
  String(typeof choice === "object" ? (choice as JobObject | null)?.id : choice);
