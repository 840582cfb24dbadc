import { max, sum } from "d3-array";
import { columnsOf } from "../../figures/table";
import { counted } from "../../trace/format";
import type { Policy } from "../frame/scores";
import { runEachPolicy, type Study } from "../frame/study";
import { checkOf, checkSentences } from "./checker";
import { customersOf } from "./customers";
import type { Assumptions, MetricId } from "./declaration";
import { type Detail, explain, isRewritten } from "./figures";
import { SLACK } from "./hosts";
import {
  moveUntilStable,
  type Packer,
  PLAIN_PACKERS,
  pack,
  paymentsOf,
  rewriting,
} from "./packing";
import { shareOf, slaText } from "./safety";

const policies = (): (Policy & { packer: Packer })[] => [
  { id: "rewriting", name: "Safe rewriting", role: "method", packer: rewriting() },
  { id: "unchanged", name: "SLAs unchanged", role: "baseline", packer: PLAIN_PACKERS.unchanged },
  { id: "fixed", name: "Fixed sizes", role: "baseline", packer: PLAIN_PACKERS.fixed },
  { id: "dedicated", name: "A host each", role: "baseline", packer: PLAIN_PACKERS.dedicated },
  { id: "deadline", name: "Earliest deadline", role: "baseline", packer: PLAIN_PACKERS.deadline },
];

export const study: Study<Assumptions, MetricId, Detail> = {
  trial(context, parameters) {
    // A mistyped SLA should not have to wait for the packing.
    checkOf(parameters);
    const { customers, ...inputs } = customersOf(context, parameters);
    const demand = sum(customers, ({ original }) => shareOf(original));
    const outcomes = runEachPolicy(policies(), context, ({ packer }) => {
      const { hosts, isSettled } = moveUntilStable(pack(customers, packer), packer);
      const payments = paymentsOf(hosts);
      const metrics = {
        hosts: hosts.length,
        waste: Math.max(0, 1 - demand / hosts.length),
        rewritten: hosts.flat().filter(isRewritten).length,
        dearest: max(customers, ({ id, original }) => payments[id] / shareOf(original)) ?? NaN,
        lowerBound: Math.ceil(demand - SLACK),
      };
      return { hosts, isSettled, payments, metrics };
    });
    const [{ hosts, isSettled, payments: after }, { payments: before }] = outcomes;
    return { outcomes, ...inputs, detail: () => ({ hosts, isSettled, before, after }) };
  },

  answer({ scores, detail: { before, after, isSettled } }) {
    const whoPay = (sign: number) =>
      after.filter((each, id) => sign * (each - before[id]) > SLACK).length;
    return {
      sentence: `With safe rewriting, the number of hosts for ${counted(after.length, "customer")} is ${scores.versus("hosts", "unchanged", "with their SLAs unchanged")}.`,
      chart: "hosts",
      more: [
        `Fixed sizes take ${scores.text("hosts", "fixed")}, and no packing can do with fewer than ${scores.text("lowerBound")}. In the first repeat rewriting lowers the payments of ${counted(whoPay(-1), "customer")}, and raises those of ${whoPay(1)}.`,
        ...(isSettled
          ? []
          : ["The customers' moves between hosts had not settled after 100 rounds."]),
      ],
    };
  },

  furtherFindings: ({ parameters }) => ({ Checker: checkSentences(checkOf(parameters)) }),

  tables: ({ detail: { hosts, before, after }, clock }) => [
    {
      id: "customers",
      title: "Customers",
      hint: "In the first repeat. Each pays their share of their host's cost, which is 1",
      clock,
      sortable: true,
      columns: columnsOf({
        customer: ["Customer", "text"],
        sla: ["SLA", "text"],
        served: ["Served as", "text"],
        share: ["Share of a host", "share"],
        host: ["Host", "count"],
        before: ["Payment without rewriting", "number"],
        after: ["Payment with rewriting", "number"],
      }),
      rows: hosts.flatMap((host, place) =>
        host.map(({ customer: { id, name, original }, ...served }) => ({
          customer: name,
          sla: slaText(original),
          served: slaText(served),
          share: shareOf(original),
          host: place + 1,
          before: before[id],
          after: after[id],
        })),
      ),
    },
  ],

  explain,
};
