import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { clusterIn } from "../../testing/clusters";
import { DATA } from "../../testing/reference";
import { Associations } from "./associations";
import { FairTree } from "./fair-tree";

function factorsOf({ all }, tree, now) {
  tree.rank(now);
  const users = all.filter(({ row }) => row.User);
  return Object.fromEntries(users.map(({ row, index }) => [row.User, tree.factors[index]]));
}

const ACCOUNTS = [
  { Account: "big", Share: "3" },
  { Account: "small", Share: "1" },
  { Account: "big", User: "ann", RawUsage: "200" },
  { Account: "big", User: "bo" },
  { Account: "small", User: "cy", RawUsage: "100" },
  { Account: "small", User: "di", RawUsage: "100" },
];

test("all users of a better served account come after the others, and tied users share a rank", () => {
  const associations = new Associations(ACCOUNTS);
  const tree = new FairTree(associations.all, 0, 0);
  expect(factorsOf(associations, tree, 0)).toEqual({ bo: 1, ann: 0.75, cy: 0.5, di: 0.5 });
});

test("usage accrues while a job runs, and halves with each half-life", () => {
  const associations = new Associations(ACCOUNTS);
  const tree = new FairTree(associations.all, 1000, 0);
  // After three half-lives ann has 25 left, which bo passes in about 25 seconds.
  tree.charge(associations.of("big", "bo", ""), 1, 3000);
  expect(factorsOf(associations, tree, 3024)).toMatchObject({ bo: 1, ann: 0.75 });
  expect(factorsOf(associations, tree, 3026)).toMatchObject({ ann: 1, bo: 0.75 });
});

test.skipIf(!DATA)(
  "each snapshot of a real sshare gets Slurm's factors from its usage",
  async () => {
    const text = String(gunzipSync(readFileSync(`${DATA}/../checks/slurm/base/sshare.txt.gz`)));
    const snapshots = text.split(/^#.*\n/m).filter(Boolean);
    expect(snapshots.length).toBeGreaterThan(9);
    const misses = [];
    for (const snapshot of snapshots) {
      const associations = new Associations((await clusterIn(snapshot)).accounts);
      const ours = factorsOf(associations, new FairTree(associations.all, 0, 0), 0);
      const rows = snapshot
        .split("\n")
        .slice(1)
        .map((line) => line.split("|"));
      for (const [, user, , , , , , factor] of rows)
        if (user) misses.push(Math.abs(ours[user] - factor) > 1e-5);
    }
    // The usage that sshare prints can be minutes newer than its factors.
    expect(misses.filter(Boolean).length / misses.length).toBeLessThan(0.05);
  },
);
