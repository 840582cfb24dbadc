import { execFileSync } from "node:child_process";
import { cpSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { scratch } from "./log";

/** Without the settings of a git hook, which would point git at the checkout. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_")),
);

export const runIn = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });

/** A repository of the working tree as it is now, so that building it leaves our dist/ alone. */
export function copyOfCheckout() {
  const copy = scratch();
  const git = (...args) => runIn(copy, "git", ...args);
  git("init");
  const listed = git(
    "--work-tree",
    resolve(),
    "ls-files",
    "-z",
    "--others",
    "--exclude-standard",
    "--exclude=node_modules",
  );
  for (const file of listed.split("\0").filter(Boolean))
    cpSync(file, join(copy, file), { recursive: true });
  git("add", ".");
  const settings = ["user.name=test", "user.email=test@localhost", "commit.gpgsign=false"];
  git(...settings.flatMap((setting) => ["-c", setting]), "commit", "--message", "Working tree");
  symlinkSync(resolve("node_modules"), join(copy, "node_modules"), "junction");
  return copy;
}
