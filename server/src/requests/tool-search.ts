/** What the rules about deferred tools share. */

import { keyAt } from "../values/read";
import type { Severity } from "../values/severity";
import type { Span } from "../values/source";
import type { Subject } from "./context";
import { absenceSeverity, sendsBetaFor, toolsOf } from "./declared-tools";
import { deferralOf, isToolset } from "./deferral";
import { serversOf } from "./mcp-connector";
import type { Tool } from "./request";

export function deferredAt(tool: Tool): Span {
  return isToolset(tool) ? tool.at : keyAt(tool.object, "defer_loading");
}

export function defersAll(subject: Subject): boolean {
  const { tools, toolsClosed } = subject.request;
  return (
    toolsClosed &&
    tools.length > 0 &&
    tools.every((tool) => deferralOf(tool) === "deferred") &&
    // A server without a toolset brings loaded tools under the connector's first header.
    serversOf(subject).servers.length <= toolsOf(subject, "mcp").length
  );
}

/** How surely the API refuses the request for having no loaded tool. The inline tools beta allows that. */
export function allDeferredSeverity(subject: Subject): Severity | undefined {
  if (!defersAll(subject) || sendsBetaFor(subject, "tool_definition")) return undefined;
  const severity = absenceSeverity(subject);
  return severity && (subject.request.betas.sight === "complete" ? severity : "warning");
}
