export const VALUES = {
  hurst: { label: "Hurst parameter of arrivals", unit: "number" },
  seasonalShare: { label: "Variance of arrivals in the cycle", unit: "share" },
  arrivalCorrelation: { label: "Autocorrelation of arrivals, lag 1", unit: "number" },
  runtimeCorrelation: { label: "Autocorrelation of run times, lag 1", unit: "number" },
} as const;
