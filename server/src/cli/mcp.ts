/** `--mcp`: asks the servers of a configuration for their tools. */
import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { readMcpServers } from "../config/mcp-servers";
import { type McpReview, reviewServers } from "../features/mcp/review";
import { normalizePath, readSource } from "../host";
import { askServers } from "../host/mcp/ask";
import { UsageError } from "./exit";
import type { PlacedFinding } from "./findings";
import { placeOf } from "./places";
import type { Run } from "./run";
import { printable } from "./terminal";

/** The servers that answered. */
export interface ServerCoverage {
  readonly servers?: readonly { readonly name: string; readonly tools: number }[];
}

export function mcpOption(): Option {
  return new Option("--mcp <config>", "start or contact the MCP servers of this configuration, and read their tools");
}

/** With `--mcp`, the working folder is not implied. */
export function pathsBesideMcp(paths: readonly string[], command: Command): readonly string[] {
  return command.getOptionValue("mcp") === undefined ? paths : command.args;
}

export async function reviewMcp(config: string | undefined, run: Run): Promise<McpReview | undefined> {
  if (config === undefined) return undefined;
  const path = normalizePath(resolve(config));
  const source = readSource(path);
  const servers =
    source.kind === "text" ? readMcpServers({ path, language: "json", text: source.text }) : source.reason;
  if (typeof servers === "string") throw new UsageError(`${config} cannot be used with --mcp: ${servers}.`);
  run.noteConfigProblems(run.host.configFor(path).problems);

  const answers = await untilInterrupted((signal) => askServers(servers, { signal }));
  const review = reviewServers(answers, run.host.optionsFor(path), run.host.today());
  for (const { failure } of review.servers) if (failure) run.fail(path, failure);
  return review;
}

/** Each stands on its server's name. The rest of that line may hold a secret, so it is not shown. */
export function serverFindings(review: McpReview | undefined): PlacedFinding[] {
  return (review?.servers ?? []).flatMap(({ server, findings }) =>
    findings.map((finding) => ({
      ...placeOf(server.at),
      server: server.name,
      ...finding,
      related: [],
      excerpt: { before: "", marked: printable(JSON.stringify(server.name)), after: "", surroundings: "" },
    })),
  );
}

export function serverCoverage(review: McpReview | undefined): ServerCoverage {
  return {
    servers: review?.servers.flatMap(({ server: { name }, budget }) =>
      budget ? [{ name, tools: budget.rows.length }] : [],
    ),
  };
}

/** A signal ends the servers first, instead of leaving them behind. */
async function untilInterrupted<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  process.once("SIGINT", abort).once("SIGTERM", abort);
  try {
    return await work(controller.signal);
  } finally {
    process.off("SIGINT", abort).off("SIGTERM", abort);
  }
}
