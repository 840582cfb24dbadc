export const VALUES = {
  medianAccuracy: { label: "Median share of the request used", unit: "share" },
  lostCoreHours: { label: "Core-hours failed or timed out", unit: "number" },
  lostShare: { label: "Their share of all core-hours", unit: "share" },
  topTenthShare: { label: "Use by the top tenth of users", unit: "share" },
  gini: { label: "Gini coefficient of use", unit: "number" },
} as const;
