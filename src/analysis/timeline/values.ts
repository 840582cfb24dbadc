export const VALUES = {
  busyProcessors: { label: "Mean processors in use", unit: "number" },
  utilisation: { label: "Utilisation", unit: "share" },
  offeredLoad: { label: "Offered load", unit: "share" },
  queueLength: { label: "Mean jobs waiting", unit: "number" },
} as const;
