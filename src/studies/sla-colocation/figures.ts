import { maxIndex, range } from "d3-array";
import { linearAxis } from "../../figures/charts/axes";
import { guide } from "../../figures/charts/lines";
import type { Figure } from "../../figures/figure";
import type { Viewport } from "../../figures/presentation";
import { lanesFigure } from "../charts/lanes";
import { menuOf } from "../charts/menus";
import { figureBase } from "../charts/timelines";
import type { StudyOutcome } from "../frame/study";
import { checkOf, counterExample, safetyGrid, slotAxis } from "./checker";
import type { Assumptions, MetricId } from "./declaration";
import { slotsOf, type Tenant } from "./hosts";
import { lcm, slaText } from "./safety";

const MOST_SLOTS = 240;

export interface Detail {
  hosts: Tenant[][];
  isSettled: boolean;
  /** By customer: what each pays without any rewriting, and with it. */
  before: number[];
  after: number[];
}

type Results = StudyOutcome<Assumptions, MetricId, Detail>;

export const isRewritten = ({ period, customer }: Tenant) => period !== customer.original.period;

export function explain(outcome: Results, viewport: Viewport) {
  const { detail, parameters, clock } = outcome;
  const check = checkOf(parameters);
  const first = maxIndex(
    detail.hosts,
    (host) => host.filter(isRewritten).length + host.length / 100,
  );
  const menu = menuOf(
    viewport,
    "host",
    "Host",
    range(detail.hosts.length).map((i) => [`${i}`, `Host ${i + 1}`]),
    first,
  );
  return {
    menus: [menu],
    figures: [
      counterExample(check, clock, viewport),
      safetyGrid(check, clock),
      paymentsFigure(outcome),
      slotsFigure(outcome, Number(menu.value), viewport),
    ],
  };
}

function paymentsFigure({ detail: { hosts, before, after }, clock }: Results): Figure {
  const axis = (label: string) => linearAxis(label, "number", [...before, ...after]);
  const { to } = axis("");
  const caption = {
    id: "payments",
    title: "Payments with and without rewriting",
    hint: "One point per customer, in units of one host's cost; customers below the line gain from rewriting",
  };
  const dots = (name: string, colour: 0 | "selected", tenants: Tenant[]) =>
    tenants.length === 0
      ? []
      : {
          kind: "points" as const,
          radius: 3,
          name,
          colour,
          marks: tenants.map(({ customer: { id, name: who } }) => ({
            x: before[id],
            y: after[id],
            note: [who],
          })),
        };
  const tenants = hosts.flat();
  return {
    ...figureBase(caption, clock),
    x: axis("Payment without rewriting"),
    y: axis("Payment with rewriting"),
    layers: [
      guide("The same", { x: 0, y: 0 }, { x: to, y: to }),
      dots(
        "SLA kept",
        "selected",
        tenants.filter((tenant) => !isRewritten(tenant)),
      ),
      dots("SLA rewritten", 0, tenants.filter(isRewritten)),
    ].flat(),
  };
}

function slotsFigure({ detail, clock }: Results, place: number, viewport: Viewport): Figure {
  const host = detail.hosts[place];
  const length = host.reduce((common, { period }) => Math.min(MOST_SLOTS, lcm(common, period)), 1);
  const stays = slotsOf(host, length).flatMap((tenant, slot) => {
    if (!tenant) return [];
    const { name, original } = tenant.customer;
    const terms = isRewritten(tenant)
      ? `${slaText(original)} as ${slaText(tenant)}`
      : slaText(original);
    const kind = Number(isRewritten(tenant));
    return [
      { lane: host.indexOf(tenant), from: slot, to: slot + 1, kind, name: `${name}: ${terms}` },
    ];
  });
  return lanesFigure(
    {
      id: "slots",
      title: `Slot schedule of host ${place + 1}`,
      hint: "Slots given to each customer under rate-monotonic scheduling, in which shorter periods go first",
    },
    clock,
    {
      x: slotAxis(0, length),
      y: {
        label: "Customer",
        lanes: host.map((tenant) => `${slaText(tenant)} ${tenant.customer.name}`),
      },
      kinds: [
        { name: "SLA kept", colour: "selected" },
        { name: "SLA rewritten", colour: 0 },
      ],
      intervals: stays,
    },
    viewport,
  );
}
