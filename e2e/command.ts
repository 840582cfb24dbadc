import { spawnSync } from "node:child_process";
import { CLI } from "../scripts/serve.js";

export const queuelore = (args, input) =>
  spawnSync(process.execPath, [CLI, ...args], {
    input,
    env: {},
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
