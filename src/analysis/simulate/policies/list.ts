import { easy, fcfs } from "./backfilling";
import { conservative } from "./conservative";
import { deadline } from "./deadline";
import { hybrid } from "./hybrid";
import type { Policy } from "./policy";
import type { PolicyId } from "./presets";

/** Policies that share a function differ in their presets. */
export const POLICIES: Record<PolicyId, Policy> = {
  fcfs,
  easy,
  sjbf: easy,
  "easy++": easy,
  conservative,
  tuned: easy,
  svf: easy,
  edf: easy,
  deadline,
  hybrid,
  planning: hybrid,
};
