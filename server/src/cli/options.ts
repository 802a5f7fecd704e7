/** Options that several commands share. */
import { type Command, InvalidArgumentError, Option } from "commander";
import { SEVERITIES, type Severity } from "../values/severity";

export interface InputOptions {
  readonly all?: boolean;
  readonly stdinFilename?: string;
  readonly model?: readonly string[];
  readonly platform?: string;
  readonly beta?: readonly string[];
}

export function withPaths(command: Command): Command {
  return command
    .argument("[paths...]", "files and folders", ["."])
    .option("--all", "include tests, fixtures, and vendored and generated code")
    .option("--platform <name>", "where requests go, when the source does not show it")
    .option("--beta <names>", "betas that are added out of sight (repeatable)", collect);
}

/** The same for a command that can also read stdin, and for which `--model` declares the model. */
export function withInput(command: Command): Command {
  return withPaths(command)
    .option("--model <ids>", "models to assume where the source fixes none (repeatable)", collect)
    .option("--stdin-filename <path>", "the file that the path - stands for; without it, stdin is JSON");
}

export function formatOption(...formats: readonly string[]): Option {
  return new Option("--format <format>", "the form of the output").choices(formats).default(formats[0]);
}

export function failOnOption(least: Severity): Option {
  return new Option("--fail-on <severity>", "the least severity that fails").choices(SEVERITIES).default(least);
}

export function baselineOption(): Option {
  return new Option("--baseline <file>", "report only the findings that this baseline lacks");
}

export function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...value.split(",").map((word) => word.trim())];
}

export function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(value);
}
