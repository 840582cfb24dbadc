import { range, sum } from "d3-array";
import { type Sla, shareOf } from "./safety";

export const SLACK = 1e-9;

export interface Customer {
  id: number;
  name: string;
  original: Sla;
}

/** A customer on a host, under the original SLA or a safe rewrite. */
export interface Tenant extends Sla {
  customer: Customer;
}

export const tenantOf = (customer: Customer, sla = customer.original): Tenant => ({
  slots: sla.slots,
  period: sla.period,
  customer,
});

export const loadOf = (host: Tenant[]) => sum(host, shareOf);

const byPriority = (host: Tenant[]) =>
  host.toSorted((a, b) => a.period - b.period || a.customer.id - b.customer.id);

/** Response-time analysis of a rate-monotonic host. */
export function isSchedulable(host: Tenant[]): boolean {
  const tenants = byPriority(host);
  // The lowest priorities are the likeliest to fail, so they are checked first.
  for (let i = tenants.length - 1; i > 0; i--) {
    const { slots, period } = tenants[i];
    for (let response = slots, before = 0; response !== before; ) {
      before = response;
      response = slots;
      for (let j = 0; j < i; j++)
        response += Math.ceil(before / tenants[j].period) * tenants[j].slots;
      if (response > period) return false;
    }
  }
  return true;
}

/** Who gets each slot of a rate-monotonic host. */
export function slotsOf(host: Tenant[], length: number): (Tenant | undefined)[] {
  const tenants = byPriority(host);
  const owed = tenants.map(() => 0);
  return range(length).map((slot) => {
    for (const [i, { slots, period }] of tenants.entries())
      if (slot % period === 0) owed[i] = slots;
    const next = owed.findIndex((slots) => slots > 0);
    if (next >= 0) owed[next]--;
    return tenants[next];
  });
}
