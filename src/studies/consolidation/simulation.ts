import type { OnProgress } from "../../contracts/experiment";
import { HOUR } from "../../math/calendar";
import { normalDraws, type Random } from "../../math/random";
import { InputError } from "../../trace/errors";
import type { Policy } from "../frame/scores";
import type { Assumptions, MetricId } from "./declaration";
import { byFallingDemand, Fleet, type Guest, guestOf, type Host } from "./fleet";
import { CoefficientFit, type Coefficients } from "./interference";
import type { Machine } from "./machines";

const OVERLOADS_BEFORE_RELIEF = 3;
const STEPS_BETWEEN_CONSOLIDATIONS = 10;
const MOST_OVERRUN = 100;
const NONE: Coefficients = [0, 0, 0];

export interface Placer extends Policy {
  /** What it knows of interference. */
  knows: "nothing" | "measurements" | "truth";
  spreads?: boolean;
}

/** Called at every step. */
export interface Observer {
  host?(step: number, index: number, utilisation: number, host: Host): void;
  guest?(step: number, guest: Guest, factor: number, performance: number): void;
  fleet?(step: number, fleet: Fleet): void;
}

export const trueCoefficients = (given: Assumptions): Coefficients => [
  given.cpuInterference,
  given.mixedInterference,
  given.networkInterference,
];

export function simulate(
  { machines, hosts, steps }: { machines: Machine[]; hosts: number; steps: number },
  { knows, spreads }: Placer,
  parameters: Assumptions,
  {
    random,
    observer,
    onProgress,
  }: { random: Random; observer?: Observer; onProgress?: OnProgress },
) {
  const { idlePower, busyPower, fill, tolerance } = parameters;
  const truth = trueCoefficients(parameters);
  const fit = new CoefficientFit();
  const noise = normalDraws(random, 0, parameters.noise);
  const fleet = new Fleet(hosts, {
    coefficients: { nothing: NONE, measurements: fit.coefficients, truth }[knows],
    fill,
    pause: parameters.pause / parameters.step,
    cost(host, increase) {
      if (spreads) return host.demands.need(NONE);
      if (knows === "nothing") return host.isOn ? -host.demands.need(NONE) : 1;
      return busyPower * increase + (host.isOn ? 0 : idlePower);
    },
  });
  const totals = { watts: 0, hostsOn: 0, served: 0, violations: 0, performance: 0 };

  const factorOn = ({ machine, demand }: Guest, host: Host) =>
    host.demands.factorOn(machine.kind, demand, truth);
  const believed = (guest: Guest, host: Host) =>
    knows === "measurements"
      ? guest.filter.estimate
      : knows === "truth"
        ? factorOn(guest, host)
        : 1;
  const requestOf = (guest: Guest, host: Host) =>
    guest.demand *
    Math.max(
      0.1,
      believed(guest, host) + (knows === "measurements" ? Math.sqrt(guest.filter.variance) : 0),
    );

  /** Shares the whole host in proportion to the requests, and returns its utilisation. */
  function serve(host: Host, step: number): number {
    let [requested, expected, utilisation] = [0, 0, 0];
    for (const guest of host.guests) {
      requested += requestOf(guest, host);
      expected += guest.demand * believed(guest, host);
    }
    host.overloads = expected > 1 ? host.overloads + 1 : 0;
    for (const guest of host.guests) {
      const { machine, demand } = guest;
      const factor = factorOn(guest, host);
      const used = Math.min(demand * factor, requestOf(guest, host) / requested || 0);
      const performance =
        demand > 0 ? (used / (demand * factor)) * Math.max(0, 1 - guest.paused) : 1;
      utilisation += used;
      if (demand > 0) score(performance);
      if (demand > 0 && knows === "measurements") {
        const measured = factor + noise();
        const { sums } = host.demands;
        guest.filter.add(measured);
        fit.add(machine.kind, sums[machine.kind] - demand, sums[1 - machine.kind], measured);
      }
      observer?.guest?.(step, guest, factor, performance);
      guest.age += machine.isJob ? performance : 1;
      guest.paused = Math.max(0, guest.paused - 1);
    }
    return utilisation;
  }

  function score(performance: number): void {
    totals.served++;
    totals.performance += performance;
    if (performance < 1 - tolerance - 1e-9) totals.violations++;
  }

  const isDone = ({ age, machine }: Guest) => age >= machine.duration - 1e-9;
  let [step, next] = [0, 0];
  let waiting: Guest[] = [];
  for (
    ;
    next < machines.length || waiting.length > 0 || fleet.hosts.some(({ isOn }) => isOn);
    step++
  ) {
    if (step > MOST_OVERRUN * (steps + STEPS_BETWEEN_CONSOLIDATIONS))
      throw new InputError(
        "The jobs spend so long paused or slowed that they may never end. Shorten `pause`, or lower the interference.",
      );
    for (const host of fleet.hosts) if (host.isOn) host.refresh();
    for (; machines[next]?.arrival <= step; next++) waiting.push(guestOf(machines[next], next));
    if (waiting.length > 0)
      waiting = byFallingDemand(waiting).filter((guest) => !fleet.admit(guest));
    for (const _ of waiting) score(0);
    for (const host of fleet.hosts)
      if (host.overloads >= OVERLOADS_BEFORE_RELIEF)
        fleet.relieve(host, (guest) => believed(guest, host));
    if (step % STEPS_BETWEEN_CONSOLIDATIONS === 0) onProgress?.(Math.min(1, step / steps));
    if (!spreads && step > 0 && step % STEPS_BETWEEN_CONSOLIDATIONS === 0) fleet.consolidate();
    for (let index = 0; index < hosts; index++) {
      const host = fleet.hosts[index];
      if (!host.isOn) continue;
      const utilisation = serve(host, step);
      totals.watts += idlePower + busyPower * utilisation;
      totals.hostsOn++;
      observer?.host?.(step, index, utilisation, host);
      if (host.guests.some(isDone)) host.setGuests(host.guests.filter((guest) => !isDone(guest)));
    }
    if (knows === "measurements") fit.solve();
    observer?.fleet?.(step, fleet);
  }

  const metrics: Record<MetricId, number> = {
    energy: (totals.watts * parameters.step) / HOUR / 1000,
    violations: totals.violations / totals.served || 0,
    performance: totals.served > 0 ? totals.performance / totals.served : 1,
    hostsOn: totals.hostsOn / step,
    migrations: fleet.migrations,
  };
  return { metrics, fitted: fit.coefficients };
}
