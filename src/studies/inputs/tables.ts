import type { NumberField, StudyTable } from "../../contracts/study-tables";

const speed = {
  key: "speed",
  label: "Speed",
  heading: /speed|perf/i,
  min: 0.001,
  max: 1000,
  defaults: () => 1,
} as const;

const price = (defaults: NumberField<"price">["defaults"]): NumberField<"price"> => ({
  key: "price",
  label: "Price an hour",
  heading: /price|cost|rent/i,
  units: [
    [/\bcents?\b|\bct\b|¢/i, 0.01],
    [/\bsec(ond)?\b|\/ ?s\b/i, 3600],
    [/\bminute\b|\/ ?min\b/i, 60],
    [/\b(day|daily)\b|\/ ?d\b/i, 1 / 24],
    [/\bweek(ly)?\b/i, 1 / 168],
    [/\b(mo|month|monthly)\b/i, 1 / 730],
    [/\b(yr|year|yearly|annual)\b/i, 1 / 8760],
  ],
  min: 0,
  max: 1e6,
  defaults,
});

const watts: Pick<NumberField<string>, "units" | "min" | "max"> = {
  units: [[/\bkW\b/i, 1000]],
  min: 0,
  max: 1e6,
};

export const MACHINES: StudyTable<
  "count" | "speed" | "idle" | "busy" | "price" | "failures",
  "machines"
> = {
  id: "machines",
  title: "Machine types",
  noun: "machine type",
  fields: [
    {
      key: "count",
      label: "Machines",
      heading: /^((machine|node|server) )?(count|machines|nodes|servers|number|quantity|qty|n)\b/i,
      min: 0,
      max: 100_000,
      isWhole: true,
      defaults: () => 25,
    },
    speed,
    { key: "idle", label: "Idle power (W)", heading: /idle/i, ...watts, defaults: () => 70 },
    {
      key: "busy",
      label: "Busy power (W)",
      heading: /busy|power|watt|\bk?W\b/i,
      ...watts,
      defaults: (row) => Math.max(row.idle, 100 + 50 * row.speed ** 2),
    },
    price((row) => Number((0.05 * row.speed).toPrecision(6))),
    {
      key: "failures",
      label: "Failures a year",
      // Excludes headings such as MTBF, which give a time and not a rate.
      heading: /^(?!.*(mt[bt]f|time|between|hours|days)).*fail/i,
      units: [[/\bmonth(ly)?\b/i, 12]],
      min: 0,
      max: 1e6,
      defaults: () => 0,
    },
  ],
  // Power rises steeply with speed. Otherwise the fastest schedule would also use the least energy.
  defaults: [
    { name: "Thrifty", speed: 1, idle: 15, busy: 100, price: 0.06, failures: 0.2 },
    { name: "Standard", speed: 1.5, idle: 20, busy: 180, price: 0.08, failures: 0.4 },
    { name: "Fast", speed: 2, idle: 25, busy: 320, price: 0.09, failures: 0.8 },
    { name: "Fastest", speed: 3, idle: 35, busy: 800, price: 0.1, failures: 2 },
  ],
};

export const INSTANCES: StudyTable<"cores" | "speed" | "price" | "memory" | "gpus", "instances"> = {
  id: "instances",
  title: "Cloud instances",
  noun: "instance type",
  fields: [
    {
      key: "cores",
      label: "Cores",
      heading: /core|cpus?\b/i,
      min: 1,
      max: 10_000,
      isWhole: true,
      defaults: () => 16,
    },
    speed,
    price((row) => Number((0.05 * row.speed * row.cores).toPrecision(6))),
    {
      key: "memory",
      label: "Memory (GiB)",
      heading: /^(?!.*(gpu|vram)).*\b(mem|ram)/i,
      units: [[/\bMi?B\b/i, 1 / 1024]],
      min: 0.001,
      max: 1e6,
      isOptional: true,
      defaults: () => NaN,
    },
    {
      key: "gpus",
      label: "GPUs",
      heading: /^(?!.*(mem|ram|model|type)).*gpus?\b/i,
      min: 0,
      max: 1000,
      isOptional: true,
      defaults: () => NaN,
    },
  ],
  defaults: [
    { name: "Standard", speed: 1, price: 0.8 },
    { name: "Fast", speed: 2, price: 1.92 },
    { name: "Fastest", speed: 4, price: 4.8 },
  ],
};

export const REGIONS: StudyTable<"pue" | "processors", "regions"> = {
  id: "regions",
  title: "Regions",
  noun: "region",
  fields: [
    { key: "pue", label: "PUE", heading: /pue|overhead/i, min: 1, max: 10, defaults: () => NaN },
    {
      key: "processors",
      label: "Processors",
      heading: /proc|core|capacity/i,
      min: 0,
      max: 1e9,
      defaults: () => NaN,
    },
  ],
  defaults: [],
};
