import { easy } from "./easy";
import { fcfs } from "./fcfs";
import type { Policy } from "./policy";

export const POLICIES = { fcfs, easy } satisfies Record<string, Policy>;

export type PolicyId = keyof typeof POLICIES;
