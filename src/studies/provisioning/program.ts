import { greatest, mean, range, sort, sum } from "d3-array";
import type { Constraint, Solve } from "../../math/linear-program";
import { optimumOf } from "../allocation/relaxation";

/** How many machine types with fractional counts are rounded both ways. The rest are rounded down. */
const MOST_TRIED_BOTH_WAYS = 6;
const WHOLE = 1e-6;

// Times are in hours, and power in kilowatts.

export interface Scenario {
  /** Tasks per hour, by type. */
  rates: number[];
  /** By task type and machine type. */
  hours: number[][];
  busy: number[][];
}

export interface Market {
  machines: Record<"rent" | "idle" | "failures" | "limit", number>[];
  /** By task type: what one earns, and its work. */
  rewards: number[];
  works: number[];
  electricity: number;
  caps: Partial<Record<Capped, number>>;
}

export type Capped = "rent" | "power" | "failures";

/** One scenario under a fleet. */
export interface Day extends Record<Capped | "reward" | "profit" | "demand" | "served", number> {
  fleet: number[];
}

/**
 * Solves the linear program. All scenarios share one fleet, `fixed` or optimised, unless
 * `foresight` gives each its own.
 */
export function operate(
  scenarios: Scenario[],
  market: Market,
  solve: Solve,
  { fixed, foresight }: { fixed?: number[]; foresight?: boolean } = {},
): Day[] {
  const { machines, rewards, works, electricity, caps } = market;
  const fleets = foresight ? scenarios.length : 1;
  const fleetAt = (s: number, type: number) => (foresight ? s : 0) * machines.length + type;
  const weight = 1 / scenarios.length;
  const costs = range(fleets).flatMap(() =>
    machines.map(({ rent, idle }) => (rent + electricity * idle) / fleets),
  );
  const over = (of: (type: Market["machines"][0]) => number, s = 0): Constraint["terms"] =>
    machines.map((type, j) => [fleetAt(s, j), of(type)]);
  const power = range(fleets).flatMap((s) => over(({ idle }) => idle / fleets, s));
  const constraints: Constraint[] = [];

  // The other variables count busy machines, which are better scaled than tasks per hour.
  const busyAt = scenarios.map(({ rates, hours, busy }, s) => {
    const places = rates.map((_, i) =>
      machines.map(({ idle }, j) => {
        power.push([costs.length, weight * (busy[i][j] - idle)]);
        return (
          costs.push(weight * (electricity * (busy[i][j] - idle) - rewards[i] / hours[i][j])) - 1
        );
      }),
    );
    for (const [i, rate] of rates.entries())
      constraints.push({
        terms: places[i].map((place, j) => [place, works[i] / hours[i][j]]),
        atMost: rate * works[i],
      });
    for (const j of machines.keys())
      constraints.push({
        terms: [[fleetAt(s, j), -1], ...places.map((ofTask): [number, number] => [ofTask[j], 1])],
        atMost: 0,
      });
    return places;
  });
  if (caps.power !== undefined) constraints.push({ terms: power, atMost: caps.power });
  for (const s of range(fleets))
    for (const key of ["rent", "failures"] as const)
      if (caps[key] !== undefined)
        constraints.push({ terms: over((type) => type[key], s), atMost: caps[key] });

  const atMost = range(fleets).flatMap(() => fixed ?? machines.map(({ limit }) => limit));
  const scale = Math.max(...costs.map(Math.abs)) || 1;
  const { variables } = optimumOf(solve, {
    costs: costs.map((cost) => cost / scale),
    atLeast: fixed,
    atMost,
    constraints,
  });
  return scenarios.map(({ rates, hours, busy }, s) => {
    const fleet = machines.map((_, j) => variables[fleetAt(s, j)]);
    const ofFleet = (key: "rent" | "idle" | "failures") =>
      sum(machines, (type, j) => fleet[j] * type[key]);
    const ofBusy = (of: (i: number, j: number) => number) =>
      sum(busyAt[s], (ofTask, i) => sum(ofTask, (place, j) => variables[place] * of(i, j)));
    const reward = ofBusy((i, j) => rewards[i] / hours[i][j]);
    const drawn = ofFleet("idle") + ofBusy((i, j) => busy[i][j] - machines[j].idle);
    return {
      fleet,
      reward,
      rent: ofFleet("rent"),
      failures: ofFleet("failures"),
      power: drawn,
      profit: reward - ofFleet("rent") - electricity * drawn,
      demand: sum(rates, (rate, i) => rate * works[i]),
      served: ofBusy((i, j) => works[i] / hours[i][j]),
    };
  });
}

export const meanOf = (days: Day[], key: Exclude<keyof Day, "fleet">) =>
  mean(days, (day) => day[key]) ?? NaN;

/** The best whole fleet among the roundings of the best fractional one. */
export function wholeFleet(scenarios: Scenario[], market: Market, solve: Solve): number[] {
  const [{ fleet }] = operate(scenarios, market, solve);
  const floors = fleet.map((count) => Math.floor(count + WHOLE));
  const open = sort(
    range(fleet.length).filter((j) => fleet[j] - floors[j] > WHOLE),
    (j) => floors[j] - fleet[j],
  ).slice(0, MOST_TRIED_BOTH_WAYS);
  const { machines, caps } = market;
  const isAllowed = (counts: number[]) => {
    const total = (key: "rent" | "idle" | "failures") =>
      sum(machines, (type, j) => counts[j] * type[key]);
    const { rent = Infinity, power = Infinity, failures = Infinity } = caps;
    return total("rent") <= rent && total("idle") <= power && total("failures") <= failures;
  };
  const roundings = range(2 ** open.length)
    .map((ups) =>
      floors.map((count, j) => count + (open.includes(j) ? (ups >> open.indexOf(j)) & 1 : 0)),
    )
    .filter(isAllowed);
  return (
    greatest(roundings, (fixed) =>
      meanOf(operate(scenarios, market, solve, { fixed }), "profit"),
    ) ?? floors
  );
}

export function meanScenario(scenarios: Scenario[]): Scenario {
  const [{ rates, hours }] = scenarios;
  const average = (of: (scenario: Scenario) => number) => mean(scenarios, of) ?? NaN;
  const matrix = (key: "hours" | "busy") =>
    hours.map((row, i) => row.map((_, j) => average((each) => each[key][i][j])));
  return {
    rates: rates.map((_, i) => average((each) => each.rates[i])),
    hours: matrix("hours"),
    busy: matrix("busy"),
  };
}
