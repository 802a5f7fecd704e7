import { Command, Option } from "commander";

export function lspCommand(): Command {
  return new Command("lsp")
    .description("run the language server")
    .requiredOption("--stdio", "speak over stdin and stdout")
    .addOption(new Option("--clientProcessId <id>").hideHelp())
    .action(async () => {
      await import("../../lsp/launch");
    });
}
