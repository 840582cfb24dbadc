import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { withChanges } from "./changes";
import { configurationLines } from "./configuration-lines";

const TABLES = {
  nodes: [
    { NodeName: "c[1-3]", CPUs: "8" },
    { NodeName: "g[08-09]", CPUs: "16", Gres: "gpu:a100:4" },
  ],
  partitions: [
    { PartitionName: "all", Nodes: "c[1-3],g[08-09]" },
    { PartitionName: "cpu", Nodes: "c[1-3]" },
  ],
  settings: [{ Setting: "PriorityWeightAge", Value: "10" }],
  accounts: [
    { Account: "lab", Share: "1", GrpTRES: "cpu=8,mem=1G" },
    { Account: "lab", User: "ann", Share: "1" },
  ],
  qos: [{ Name: "normal", MaxJobsPU: "4" }],
  outages: [],
};
const linesOf = (changes, amount, tables = TABLES) =>
  configurationLines(tables, withChanges(tables, changes, amount)).map(({ line }) => line);

test.each([
  [
    "add 2 like g09",
    ["NodeName=g[10-11] CPUs=16 Gres=gpu:a100:4", "PartitionName=all Nodes=c[1-3],g[08-11]"],
  ],
  ["remove g08", ["NodeName=g08", "PartitionName=all Nodes=c[1-3],g09"]],
  ["remove 1 like g08", ["NodeName=g09", "PartitionName=all Nodes=c[1-3],g08"]],
  ["node c2 cpus=4", ["NodeName=c2 CPUs=4"]],
  ["priorityweightage = 99; bf_window=60", ["PriorityWeightAge=99", "bf_window=60"]],
  ["partition cpu MaxTime=1-0", ["PartitionName=cpu MaxTime=1-0"]],
  ["account lab fairshare=5", ["sacctmgr modify account where name=lab set Fairshare=5"]],
  [
    "account lab GrpTRES=cpu=4",
    ["sacctmgr modify account where name=lab set GrpTRES=cpu=4,mem=-1"],
  ],
  ["user ann MaxJobs=2", ["sacctmgr modify user where name=ann account=lab set MaxJobs=2"]],
  ["qos normal MaxJobsPU=", ["sacctmgr modify qos where name=normal set MaxJobsPerUser=-1"]],
  ["PriorityWeightAge=10", []],
])("%s gives its lines of configuration", (changes, lines) => {
  expect(linesOf(changes)).toEqual(lines);
});

test("a question mark stands for the amount", () => {
  expect(linesOf("add ? like g09", 2)).toEqual(linesOf("add 2 like g09"));
  expect(() => linesOf("add ? like g09")).toThrow("Set amount");
});

test.each([
  ["add 2 like g9", /no node g9/],
  ["remove 3 like g09", /only 2 nodes like g09/],
  ["add 1000000 like c1", /At most 20,000 nodes/],
  ["PriorityWeightAges=1", /Did you mean.*PriorityWeightAge/],
  ["qos normal MaxJobsPU=few", /has "few" for MaxJobsPU/],
  ["qos normal Colour=red", /has no Colour to change/],
  ["more nodes", /is not a change/],
])("%s is refused", (changes, message) => {
  expect(() => linesOf(changes)).toThrow(message);
});

test("a name from the log stays text in a shell", () => {
  const Account = "a'$(echo b) `echo c`; d";
  const tables = { ...TABLES, accounts: [{ Account, User: "ann" }] };
  const [line] = linesOf("user ann share=2", undefined, tables);
  const script = `sacctmgr() { printf '%s\\n' "$@"; }; ${line}`;
  const { stdout } = spawnSync("bash", ["-c", script], { encoding: "utf8" });
  expect(stdout.split("\n")).toContain(`account=${Account}`);
});
