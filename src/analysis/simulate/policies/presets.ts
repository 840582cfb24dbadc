/** Queue orders by name, as the expressions that they stand for. Lowest goes first. */
export const ORDERS: Record<string, string> = {
  arrival: "0",
  shortest: "estimate",
  narrowest: "width",
  "smallest-area": "estimate * width",
  wfp3: "-((wait / estimate) ** 3) * width",
  // One processor divides by zero, and so goes first. Adding 1 keeps that from being 0 / 0.
  unicep: "-(wait + (width == 1)) / (log2(width) * estimate)",
  f1: "log10(estimate) * width + 870 * log10(submit + 1)",
  "fair-share": "usage",
  "earliest-deadline": "deadline",
};

interface Preset {
  about: string;
  /** What its unset parameters are. */
  usual?: {
    estimate?: "last-two" | "similar";
    orderEstimate?: "similar";
    order?: string;
    backfill?: string;
    ageing?: number;
    patience?: number;
    refresh?: number;
    labels?: "all";
  };
}

const DAY = 86_400;

/** What each policy goes by. Declarations need this, and should not load the policies themselves. */
export const PRESETS = {
  fcfs: { about: "FCFS" },
  easy: { about: "EASY backfilling" },
  sjbf: { about: "EASY that backfills the shortest job first", usual: { backfill: "length" } },
  "easy++": { about: "EASY++", usual: { estimate: "last-two", backfill: "length" } },
  conservative: { about: "conservative backfilling" },
  tuned: {
    about: "EASY with a queue ordered by forecast size, shortness and wait",
    usual: {
      orderEstimate: "similar",
      order: "harmonic * sqrt(mean) * width / (wait + 1h)",
      backfill: "harmonic * sqrt(mean) * width / (wait + 1h)",
      patience: 0.6,
      refresh: 300,
    },
  },
  svf: { about: "EASY with the smallest volume first", usual: { order: "smallest-area" } },
  edf: { about: "EASY with the earliest deadline first", usual: { order: "earliest-deadline" } },
  deadline: { about: "deadline scheduling with confidence", usual: { estimate: "similar" } },
  hybrid: {
    about: "a hybrid of planning and backfilling",
    usual: { estimate: "similar", ageing: DAY },
  },
  planning: { about: "pure planning", usual: { estimate: "similar", ageing: DAY, labels: "all" } },
} satisfies Record<string, Preset>;

export type PolicyId = keyof typeof PRESETS;

export const usualFor = (policy: PolicyId) => (PRESETS[policy] as Preset).usual;

/** The three that are most often compared get the colours that differ most. */
const BY_COLOUR = [...new Set(["fcfs", "easy", "tuned", ...Object.keys(PRESETS)])];

/** So that a policy looks the same on every page. */
export const colourOf = (policy: PolicyId) => BY_COLOUR.indexOf(policy);
