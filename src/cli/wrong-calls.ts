import type { Command, CommanderError } from "commander";
import { didYouMean, listed, UsageError } from "../index";

/** Makes a command and its subcommands throw a `UsageError` in place of commander's own errors. */
export function throwUsageErrors(command: Command, path = command.name()): void {
  command.configureOutput({ outputError() {} }).exitOverride((error) => {
    const problem = problemOf(error, command);
    throw problem ? new UsageError(`${problem} See ${path} --help.`) : error;
  });
  for (const each of command.commands) throwUsageErrors(each, `${path} ${each.name()}`);
}

/** Commander gives the option or argument at fault only as the first quotation in its message. */
function problemOf({ code, message }: CommanderError, command: Command): string | undefined {
  if (!message.startsWith("error:")) return undefined;
  const [, quoted = ""] = /'(.*?)'/s.exec(message) ?? [];
  const [flag] = quoted.split(/[ =]/);
  const [first] = command.args;
  const commands = command.commands.map((each) => each.name());
  if (commands.length > 0 && first && !first.startsWith("-") && !commands.includes(first))
    return `There is no command ${first}. ${didYouMean(first, commands)}The commands are ${listed.format(commands)}.`;
  switch (code) {
    case "commander.unknownOption": {
      const flags = command.options.map(({ long = "" }) => long.slice(2));
      const meant = didYouMean(flag.replace(/^-+/, ""), [...flags, "help"]);
      return `There is no option ${flag}. ${meant.replace("mean ", "mean --")}`.trimEnd();
    }
    case "commander.invalidArgument": {
      const [, value, ours] = /argument '(.*)' is invalid\. (.*)/s.exec(message) ?? [];
      const choices = command.options.find(({ long }) => long === flag)?.argChoices;
      const remedy = choices
        ? `${didYouMean(value, choices)}It must be one of ${choices.join(", ")}.`
        : ours;
      return `${flag} cannot be ${value || "empty"}. ${remedy}`;
    }
    case "commander.optionMissingArgument":
      return `${flag} needs a value.`;
    case "commander.missingMandatoryOptionValue":
      return `Give ${quoted}.`;
    case "commander.missingArgument":
      return `Name the ${quoted}.`;
    default:
      return `There is no use for ${command.args.slice(command.registeredArguments.length).join(" ")}.`;
  }
}
