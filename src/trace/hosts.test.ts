import { expect, test } from "vitest";
import { matching } from "./expression/evaluate";
import { compactHosts, expandHosts, hostIndexOf } from "./hosts";
import { Jobs } from "./jobs";

test.each([
  ["c[01-04,07]", "c01 c02 c03 c04 c07"],
  ["c[8-10],gpu1", "c8 c9 c10 gpu1"],
  ["r[1-2]n[1,3]-ib", "r1n1-ib r2n1-ib r1n3-ib r2n3-ib"],
  ["a b, a", "a b"],
  ["[098-100]", "098 099 100"],
  ["c[5-1]", "c[5-1]"],
  ["c[1-999999999]", "c[1-999999999]"],
  ["c[01-04,0+", "c[01-04,0+"],
])("%s names %s", (list, names) => {
  expect(expandHosts(list).join(" ")).toBe(names);
});

test("names that follow each other become a range, which expands to them again", () => {
  const names = "c08 c09 c10 c12 login r1n9-ib r1n10-ib r2n11-ib 7 8".split(" ");
  expect(compactHosts(names)).toBe("c[08-10],c12,login,r1n[9-10]-ib,r2n11-ib,[7-8]");
  expect(expandHosts(compactHosts(names))).toEqual(names);
});

test("ranges inside ranges cannot multiply without bound", () => {
  expect(expandHosts("a[1-9999]b[1-9999]c[1-9999]").length).toBeLessThanOrEqual(100_000);
});

const LISTS = ["c[9-11]", "c1", "c10,c1,c9,c10", "gpu1"];

test("lists become runs among the nodes in their natural order", () => {
  const { names, starts, firsts, ends, sizes } = hostIndexOf(LISTS);
  expect(names).toEqual(["c1", "c9", "c10", "c11", "gpu1"]);
  expect([starts, firsts, ends, sizes].map(String)).toEqual([
    "0,1,2,3,4",
    "1,0,0,4",
    "4,1,3,5",
    "3,1,3,1",
  ]);
});

test("expressions see the nodes inside a range", () => {
  const hosts = { kind: "text", label: "Hosts", codes: Int8Array.of(0, 1, 2, 3, -1), texts: LISTS };
  const jobs = new Jobs({ count: 5, columns: { hosts }, clock: { origin: null, zone: "UTC" } });
  const found = (expression) => matching(expression, jobs).join("");
  expect(found('"c1" in hosts')).toBe("01100");
  expect(found('"c10" in hosts')).toBe("10100");
  expect(found('"c[10-11],gpu1" in hosts')).toBe("10110");
  expect(found('hosts contains "c11"')).toBe("10000");
  expect(found('hosts contains "gpu"')).toBe("00010");
});
