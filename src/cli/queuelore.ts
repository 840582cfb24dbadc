#!/usr/bin/env node
import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { version } from "../../package.json";
import { messageOf, UsageError, VENUES, WRITERS } from "../index";
import {
  artefactCommand,
  convertCommand,
  listCommand,
  replayCommand,
  runCommand,
} from "./commands";
import { assignment, openFlags } from "./options";
import { serve } from "./serve";
import { merge } from "./slurm/merge";
import { plan } from "./slurm/plan";
import { runShare } from "./slurm/share";
import { throwUsageErrors } from "./wrong-calls";

const [BAD_INPUT, BAD_USAGE] = [1, 2];

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) < 65_536) return Number(text);
  throw new InvalidArgumentError("A port is a number from 0 to 65535.");
}

function seed(text: string): number {
  if (/^-?\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("A seed is a whole number.");
}

function count(text: string): number {
  if (/^[1-9]\d*$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give a whole number from 1.");
}

const program = new Command("queuelore")
  .description(
    "Explore, forecast and replay cluster job traces. With no command, serves the dashboard.",
  )
  .version(version)
  .enablePositionalOptions()
  .helpCommand(true)
  .option("--port <number>", "the port on 127.0.0.1 (default: 4747, or a free one)", port)
  .option("--no-open", "do not open a browser")
  .action(serve);

program
  .command("list")
  .description("list the analyses, or the parameters of one")
  .argument("[analysis]")
  .action(listCommand);

const running = program
  .command("run")
  .description("run an analysis on a trace or a saved project, or a saved report on a new log")
  .argument("<analysis>")
  .argument("[file...]", "files or folders of one log, or a project; - is standard input")
  .option("--input <name=file>", "give an input by its name", assignment)
  .option("--set <name=value>", "set a parameter; may be repeated", assignment)
  .option("--report <name>", "the saved report to run, of several in the project")
  .option("--source <name>", "the trace to run on, of several in the project")
  .action(runCommand);

const converting = program
  .command("convert")
  .description("write a trace to standard output in another format")
  .argument("<file...>", "files or folders of one log; - is standard input")
  .addOption(new Option("--to <format>").choices(Object.keys(WRITERS)).makeOptionMandatory())
  .option("--anonymise", "replace names and ids with numbers")
  .option("--resample <seed>", "write a workload in which each user's weeks are redrawn", seed)
  .action(convertCommand);

for (const command of [running, converting]) {
  for (const option of openFlags()) command.addOption(option);
}

const replaying = program
  .command("replay")
  .description("make the pinned figures and tables of a saved project again")
  .requiredOption("--out <directory>", "where to write them")
  .action(replayCommand);

const packing = program
  .command("artefact")
  .description(
    "zip a project's pinned figures and tables with all that it takes to make them again",
  )
  .requiredOption("--out <file>", "the zip to write")
  .option("--no-logs", "give only the logs' hashes")
  .action(artefactCommand);

for (const command of [replaying, packing]) {
  command
    .argument("<project>", "the project's JSON or zip file")
    .option(
      "--input <name=file>",
      "the file of a source that is not beside the project",
      assignment,
    );
}

const slurm = program
  .command("slurm")
  .description("share the runs of an experiment among the tasks of a Slurm job array");

const planning = slurm
  .command("plan")
  .description("write a job-array script for an experiment on a saved project")
  .argument("<analysis>", "sweep, sizing, repeats or a study")
  .argument("<project>", "the project's JSON or zip file")
  .requiredOption("--dir <directory>", "a new folder that every node can reach")
  .option("--set <name=value>", "set a parameter; may be repeated", assignment)
  .option("--shares <number>", "the most tasks in the array; at most MaxArraySize", count, 100)
  .option("--source <name>", "the trace to run on, of several in the project")
  .option("--input <name=file>", "the file of a source that is not beside the project", assignment)
  .action(plan);

const sharing = slurm
  .command("share")
  .description("make the runs of one share, as each task does")
  .argument("<directory>")
  .argument("<number>")
  .action(runShare);

const merging = slurm
  .command("merge")
  .description("give the result as run does, and a project that holds it")
  .argument("<directory>")
  .option("--project <file>", "JSON, or a .zip with the traces (default: merged.zip in the folder)")
  .action(merge);

for (const command of [running, merging]) {
  command
    .option("--json", "print one JSON object")
    .option("--out <directory>", "write every figure and table, their LaTeX, and the jobs")
    .addOption(
      new Option("--data <format>", "the format of the jobs and tables (default: csv)").choices([
        "csv",
        "parquet",
      ]),
    )
    .addOption(
      new Option("--format <format>", "the format of the figures")
        .choices(["svg", "pdf"])
        .default("svg"),
    );
}

for (const command of [running, merging, replaying, packing])
  command.addOption(
    new Option("--venue <venue>", "size figures and tables for this venue").choices(VENUES),
  );

for (const command of [running, merging, replaying, packing, planning, sharing])
  command.option("--allow-code", "let the code that a project holds run, with all your rights");

throwUsageErrors(program);

// A reader such as `head` may stop early, which is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit(0);
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode && BAD_USAGE;
  else {
    console.error(`queuelore: ${messageOf(error)}`);
    process.exitCode = error instanceof UsageError ? BAD_USAGE : BAD_INPUT;
  }
}
