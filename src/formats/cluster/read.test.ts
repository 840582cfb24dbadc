import { describe, expect, test } from "vitest";
import { openCluster } from "../../project/open-cluster";
import { clusterIn, openedCluster } from "../../testing/clusters";
import { DATA } from "../../testing/reference";

const CONFIGURATION = `# A small site
ClusterName=north
priorityweightage = 500
SchedulerParameters=bf_interval=60,bf_continue,pack_serial_at_end
NodeName=DEFAULT Sockets=2 CoresPerSocket=4 ThreadsPerCore=2 RealMemory=64000
NodeName=c[1-3]  # plain
NodeName=g1 Gres=gpu:a100:4,nic:1 \\
  RealMemory=128000
PartitionName=DEFAULT MaxTime=2-0
PartitionName=all Nodes=ALL OverSubscribe=FORCE:4
PartitionName=gpu Nodes=g1 PriorityTier=2 MaxTime=60
`;

describe("slurm.conf", () => {
  test("has defaults, ranges, comments, continued lines and keys in any case", async () => {
    const { nodes, partitions, settings } = await clusterIn(CONFIGURATION);
    expect(nodes).toEqual([
      { NodeName: "c[1-3]", CPUs: "16", RealMemory: "64000" },
      { NodeName: "g1", CPUs: "16", RealMemory: "128000", Gres: "gpu:a100:4" },
    ]);
    expect(partitions).toMatchObject([
      { PartitionName: "all", Nodes: "c[1-3],g1", MaxTime: "2-0" },
      { PartitionName: "gpu", Nodes: "g1", MaxTime: "60", PriorityTier: "2" },
    ]);
    expect(settings).toContainEqual({ Setting: "PriorityWeightAge", Value: "500" });
    expect(settings).toContainEqual({ Setting: "bf_interval", Value: "60" });
  });

  test("lists what a replay does not follow", async () => {
    expect((await clusterIn(CONFIGURATION)).unmodelled.sort()).toEqual([
      "OverSubscribe=FORCE:4 of partition all",
      "SchedulerParameters=pack_serial_at_end",
      "The generic resource nic",
    ]);
  });

  test.each([
    ["Windows line ends and a byte order mark", `\ufeff${CONFIGURATION.replaceAll("\n", "\r\n")}`],
    ["a Markdown fence", `\`\`\`\n${CONFIGURATION}\`\`\`\n`],
  ])("reads the same with %s", async (_, saved) => {
    expect(await clusterIn(saved)).toEqual(await clusterIn(CONFIGURATION));
  });

  test("gives an included file its defaults, and says when that file is missing", async () => {
    const main = "ClusterName=north\nNodeName=DEFAULT CPUs=8\nInclude /etc/slurm/nodes.conf\n";
    expect((await clusterIn("NodeName=n[1-2]\n", main)).nodes).toEqual([
      { NodeName: "n[1-2]", CPUs: "8" },
    ]);
    expect((await openedCluster(main)).warnings.join()).toContain("includes /etc/slurm/nodes.conf");
  });

  test.each([
    ["NodeName=b CPUs=many", /file-1.txt.*line 2, which has "many" for cpus/i],
    ["NodeName=b CPUs 4", /line 2, which has "CPUs 4" where Key=Value belongs/i],
    ["PartitionName=p Nodes=a MaxTime=soon", /line 2, which has "soon" for MaxTime/i],
    ["PriorityWeightAge=high", /line 2, which has "high" for PriorityWeightAge/i],
  ])("names the bad line %s", async (line, message) => {
    await expect(clusterIn(`NodeName=a CPUs=4\n${line}\n`)).rejects.toThrow(message);
  });

  test("keeps no secret of AuthInfo", async () => {
    const cluster = await clusterIn("ClusterName=x\nAuthInfo=key=secret,cred_expire=60\n");
    expect(JSON.stringify(cluster)).not.toContain("secret");
  });
});

describe("tables", () => {
  test("sinfo has a row for each node in each partition", async () => {
    const { nodes, partitions } =
      await clusterIn(`NODELIST|PARTITION|CPUS|MEMORY|GRES|AVAIL_FEATURES
n1|main*|8|1000|(null)|(null)
n2|main*|8|1000|gpu:t4:2(S:0)|fast
n2|gpu|8|1000|gpu:t4:2(S:0)|fast
`);
    expect(nodes[1]).toMatchObject({ NodeName: "n2", Gres: "gpu:t4:2", Features: "fast" });
    expect(
      partitions.map(({ PartitionName, Nodes }) => `${PartitionName} ${Nodes}`).sort(),
    ).toEqual(["gpu n2", "main n[1-2]"]);
  });

  test("a table of nodes may count thousandths of CPUs", async () => {
    const { nodes } = await clusterIn("sn,cpu_milli,memory_mib,gpu,model\nx1,64000,2048,2,P100\n");
    expect(nodes).toEqual([{ NodeName: "x1", CPUs: "64", RealMemory: "2048", Gres: "gpu:P100:2" }]);
  });

  test("a table of nodes may come from a spreadsheet, but a series of hosts is none", async () => {
    const saved = "Node;CPUs;Memory;GPUs;Rack\nx1;6.4E+01;2048.0;2.0;A\nTotal;64;2048;2;\n";
    expect((await clusterIn(saved)).nodes).toEqual([
      { NodeName: "x1", CPUs: "64", RealMemory: "2048", Gres: "gpu:2" },
    ]);
    expect(await clusterIn(`Our nodes;;;;\n;;;;\n${saved}`)).toEqual(await clusterIn(saved));
    await expect(clusterIn("node;cpus;memory\nx1;8;262.144\n")).rejects.toThrow("for thousands");
    await expect(clusterIn("node,cpus\nx1,n/a\n")).rejects.toThrow("has no CPUs");
    await expect(clusterIn("host,cores,memory,time\nx1,8,100,0\n")).rejects.toThrow("Give slurm");
  });

  test("reservations are planned outages, and events are not", async () => {
    const { outages } = await clusterIn(
      "Name|TimeStart|TimeEnd|NodeName|Flags\nworks|2026-03-02T09:00:00|2026-03-02T10:00:00|n[1-2]|MAINT\n",
      `Cluster|NodeName|TimeStart|TimeEnd|State|Reason|User
north||2026-03-01T00:00:00|Unknown||Cluster Registered TRES|
north|n3|2026-03-02T11:00:00|2026-03-02T12:00:00|DRAIN|disk|root(0)
`,
    );
    expect(outages.map(({ Nodes, Planned }) => `${Nodes} ${Planned}`).sort()).toEqual([
      "n3 no",
      "n[1-2] yes",
    ]);
  });

  test("a row that was cut short is named", async () => {
    await expect(clusterIn("Name|Priority|MaxJobsPU\nnormal|1|2\nhigh|5\n")).rejects.toThrow(
      /line 3, which has 2 cells under 3 headings/i,
    );
  });

  test("a file that is no description is refused with what would do", async () => {
    await expect(clusterIn("a,b\n1,2\n")).rejects.toThrow(/does not describe a cluster. Give/);
    await expect(clusterIn(Buffer.from(CONFIGURATION, "utf16le"))).rejects.toThrow("is UTF-16");
  });
});

test.skipIf(!DATA)("a real slurm.conf and scontrol's output give one cluster", async () => {
  const opened = async (...names) =>
    (await openCluster(names.map((name) => `${DATA}/../checks/slurm/base/cluster/${name}`)))
      .cluster;
  const written = await opened("slurm.conf");
  const shown = await opened(
    "scontrol-config.txt",
    "scontrol-nodes.txt",
    "scontrol-partitions.txt",
  );
  expect(shown.nodes).toEqual(written.nodes);
  const byName = ({ partitions }) =>
    Object.fromEntries(partitions.map((row) => [row.PartitionName, row]));
  expect(byName(shown)).toMatchObject(byName(written));
  expect(shown.settings).toEqual(
    expect.arrayContaining([{ Setting: "PriorityWeightAge", Value: "2000" }]),
  );
  expect([written.unmodelled ?? [], shown.unmodelled ?? []]).toEqual([[], []]);
});
