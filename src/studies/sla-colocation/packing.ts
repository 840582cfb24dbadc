import { sort, sum } from "d3-array";
import { type Customer, isSchedulable, loadOf, SLACK, type Tenant, tenantOf } from "./hosts";
import { rewritesOf, type Sla, shareOf } from "./safety";

const MOST_ROUNDS = 100;
/** How many rewrites of each are tried when both a new and an existing tenant are rewritten. */
const REWRITES_PAIRED = 8;
const FIXED_SIZES = [0.25, 0.5, 1];

/** A strategy for adding a customer to a host. Returns the host's new tenants if it succeeds. */
type Strategy = (host: Tenant[], customer: Customer) => Tenant[] | undefined;

/** Each strategy is tried on all hosts before the next. */
export type Packer = Strategy[];

const originalLoad = (host: Tenant[]) => sum(host, ({ customer }) => shareOf(customer.original));

const unchangedIf =
  (accepts: (host: Tenant[]) => boolean): Strategy =>
  (host, customer) => {
    const joined = [...host, tenantOf(customer)];
    return loadOf(joined) <= 1 + SLACK && accepts(joined) ? joined : undefined;
  };

/** Adds the customer under the first SLA that keeps the host schedulable. `slas` are by rising share. */
function withFirst(host: Tenant[], customer: Customer, slas: Sla[]): Tenant[] | undefined {
  const room = 1 + SLACK - loadOf(host);
  for (const sla of slas) {
    if (shareOf(sla) > room) break;
    const joined = [...host, tenantOf(customer, sla)];
    if (isSchedulable(joined)) return joined;
  }
  return undefined;
}

export function rewriting(): Packer {
  const known = new Map<string, Sla[]>();
  function rewritesFor({ original }: Customer): Sla[] {
    const key = `${original.slots} ${original.period}`;
    return known.get(key) ?? (known.set(key, rewritesOf(original)).get(key) as Sla[]);
  }
  const withResident: Strategy = (host, customer) => {
    if (originalLoad(host) + shareOf(customer.original) > 1 + SLACK) return undefined;
    const slas = [customer.original, ...rewritesFor(customer).slice(0, REWRITES_PAIRED)];
    for (const [i, { customer: resident }] of host.entries()) {
      for (const sla of rewritesFor(resident).slice(0, REWRITES_PAIRED)) {
        const joined = withFirst(host.with(i, tenantOf(resident, sla)), customer, slas);
        if (joined) return joined;
      }
    }
    return undefined;
  };
  return [
    unchangedIf(isSchedulable),
    (host, customer) => withFirst(host, customer, rewritesFor(customer)),
    withResident,
  ];
}

const fixedSize = (sla: Sla) => FIXED_SIZES.find((size) => size >= shareOf(sla)) ?? 1;

export const PLAIN_PACKERS = {
  unchanged: [unchangedIf(isSchedulable)],
  fixed: [unchangedIf((host) => sum(host, fixedSize) <= 1)],
  dedicated: [],
  deadline: [unchangedIf(() => true)],
} satisfies Record<string, Packer>;

/** First fit, by falling share. */
export function pack(customers: Customer[], packer: Packer): Tenant[][] {
  const hosts: Tenant[][] = [];
  for (const customer of sort(customers, ({ original }) => -shareOf(original)))
    if (!packer.some((strategy) => joinFirst(hosts, hosts.keys(), customer, strategy)))
      hosts.push([tenantOf(customer)]);
  return hosts;
}

function joinFirst(
  hosts: Tenant[][],
  places: Iterable<number>,
  customer: Customer,
  strategy: Strategy,
) {
  for (const place of places) {
    const joined = strategy(hosts[place], customer);
    if (joined) hosts[place] = joined;
    if (joined) return true;
  }
  return false;
}

/** Best-response dynamics: each customer in turn moves to where they pay least, until nobody gains. */
export function moveUntilStable(packed: Tenant[][], packer: Packer) {
  const hosts = [...packed];
  const customers = sort(packed.flat(), ({ customer }) => customer.id).map(
    ({ customer }) => customer,
  );
  const anyStrategy: Strategy = (host, customer) =>
    packer.reduce<Tenant[] | undefined>(
      (joined, strategy) => joined ?? strategy(host, customer),
      undefined,
    );
  function move(customer: Customer): boolean {
    const home = hosts.findIndex((host) => host.some((tenant) => tenant.customer === customer));
    const loads = hosts.map(originalLoad);
    const others = loads[home] - shareOf(customer.original);
    const fuller = [...hosts.keys()].filter(
      (place) => place !== home && loads[place] > others + SLACK,
    );
    const moved = joinFirst(
      hosts,
      sort(fuller, (place) => -loads[place]),
      customer,
      anyStrategy,
    );
    if (moved) hosts[home] = hosts[home].filter((tenant) => tenant.customer !== customer);
    return moved;
  }
  let isSettled = false;
  for (let round = 0; round < MOST_ROUNDS && !isSettled; round++)
    isSettled = !customers.map(move).includes(true);
  return { hosts: hosts.filter((host) => host.length > 0), isSettled };
}

/** By customer, the part of a host's cost of 1 that matches their original share. */
export function paymentsOf(hosts: Tenant[][]): number[] {
  const payments: number[] = [];
  for (const host of hosts)
    for (const { customer } of host)
      payments[customer.id] = shareOf(customer.original) / originalLoad(host);
  return payments;
}
