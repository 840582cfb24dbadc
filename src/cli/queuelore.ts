#!/usr/bin/env node
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { version } from "../../package.json";
import { WRITERS } from "../formats/write/writers";
import { InputError, UsageError } from "../trace/errors";
import { convert } from "./convert";
import { assignment, openOptions } from "./import-options";
import { list } from "./list";
import { run } from "./run";
import { serve } from "./serve";

const [BAD_INPUT, WRONG_CALL] = [1, 2];

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 65_536) return Number(text);
  throw new InvalidArgumentError("A port is a number from 0 to 65535.");
}

function seed(text: string): number {
  if (/^-?\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("A seed is a whole number.");
}

const program = new Command("queuelore")
  .description(
    "Explore, forecast and replay cluster job traces. With no command, serves the dashboard.",
  )
  .version(version)
  .exitOverride()
  .enablePositionalOptions()
  .helpCommand(true)
  .showHelpAfterError("The commands are list, run, convert and replay. See queuelore --help.")
  .option("--port <number>", "the port on 127.0.0.1 (default: 4747, or a free one)", port)
  .option("--no-open", "do not open a browser")
  .action(serve);

program
  .command("list")
  .description("list the analyses, or the parameters of one")
  .argument("[analysis]")
  .action(list);

const running = program
  .command("run")
  .description("run an analysis on a trace")
  .argument("<analysis>")
  .argument("[file...]", "files or folders of one log; - is standard input")
  .option("--input <name=file>", "give an input by its name", assignment)
  .option("--set <name=value>", "set a parameter; may be repeated", assignment)
  .option("--json", "print one JSON object")
  .option("--out <directory>", "write every figure and table, and jobs.csv")
  .addOption(
    new Option("--format <format>", "of the figures").choices(["svg", "pdf"]).default("svg"),
  )
  .action(run);

const converting = program
  .command("convert")
  .description("write a trace to standard output in another format")
  .argument("<file...>", "files or folders of one log; - is standard input")
  .addOption(new Option("--to <format>").choices(Object.keys(WRITERS)).makeOptionMandatory())
  .option("--anonymise", "replace names and ids with numbers")
  .option("--resample <seed>", "write a workload in which each user's weeks are redrawn", seed)
  .action(convert);

for (const command of [running, converting]) {
  for (const option of openOptions()) command.addOption(option);
}

program
  .command("replay")
  .description("make the pinned figures of a saved project again")
  .argument("<project>", "the project's JSON or zip file")
  .requiredOption("--out <directory>", "where to write them")
  .option("--input <name=file>", "the file of a source that is not beside the project", assignment)
  .action(async (project, options) => (await import("./replay")).replay(project, options));

// A reader such as `head` may stop early, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit(0);
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && WRONG_CALL;
  else if (error instanceof InputError || error instanceof UsageError) {
    console.error(`queuelore: ${error.message}`);
    process.exitCode = error instanceof InputError ? BAD_INPUT : WRONG_CALL;
  } else throw error;
}
