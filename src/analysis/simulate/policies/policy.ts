import type { Machine } from "../machine";
import type { Queue } from "../queue";

/** One pass of a scheduler, made after every submission and every termination. */
export type Policy = (machine: Machine, queue: Queue) => void;
