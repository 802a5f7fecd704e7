import { Command, CommanderError } from "commander";
import { version } from "../../../package.json";
import { checkCommand } from "./commands/check";
import { explainCommand } from "./commands/explain";
import { hookCommand } from "./commands/hook";
import { listCommand } from "./commands/list";
import { lspCommand } from "./commands/lsp";
import { migrateCommand } from "./commands/migrate";
import { tokensCommand } from "./commands/tokens";
import { EXIT, UsageError } from "./exit";
import { printAside } from "./terminal";

export function runProgram(): void {
  const program = new Command("toolvet")
    .description("Checks, explains and repairs tool declarations for the Claude API.")
    .version(version)
    .exitOverride();

  for (const command of [
    checkCommand(),
    listCommand(),
    migrateCommand(),
    tokensCommand(),
    explainCommand(),
    hookCommand(),
    lspCommand(),
  ]) {
    program.addCommand(command.copyInheritedSettings(program));
  }

  for (const stream of [process.stdout, process.stderr]) {
    // A reader such as `head` may leave early, which changes nothing of the result.
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code === "EPIPE") return;
      if (stream === process.stdout) printAside(`toolvet: The output cannot be written: ${error.message}`);
      process.exit(EXIT.failure);
    });
  }

  program.parseAsync().catch((error: unknown) => {
    // Commander has already printed its help or its complaint.
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? EXIT.clean : EXIT.failure;
    if (error instanceof UsageError) printAside(`toolvet: ${error.message}`);
    else if (!(error instanceof CommanderError)) console.error("toolvet failed:", error);
  });
}
