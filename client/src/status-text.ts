import type { Status } from "../../server/src/lsp/protocol";
import type { ServerState } from "./server";
import { count } from "./words";

export interface StatusText {
  readonly text: string;
  readonly detail: string;
  readonly severity: "Information" | "Warning" | "Error";
}

interface Situation {
  readonly state: ServerState;
  readonly crashes: number;
  readonly catalogDate: string | undefined;
  /** The last check of the active document. */
  readonly status: Status | undefined;
}

export function describeStatus({ state, crashes, catalogDate, status }: Situation): StatusText {
  if (state === "failed") {
    const detail = `The server died ${count(crashes, "time")}. Nothing is being checked.`;
    return { text: "Toolvet: stopped", detail, severity: "Error" };
  }
  if (state !== "running") {
    return { text: `Toolvet: ${state}`, detail: "", severity: crashes > 0 ? "Warning" : "Information" };
  }
  const details = [
    status?.isIgnored && "toolvet.json says not to check this file",
    status?.failure && asPlainText(status.failure),
    status?.whyModelUnknown && `The model is unknown: ${status.whyModelUnknown}`,
    catalogDate && `Catalog of ${catalogDate}`,
    crashes > 0 && `Server restarted ${count(crashes, "time")}`,
  ];
  return {
    text: `Toolvet: ${summarize(status)}`,
    detail: details.filter(Boolean).join(" · "),
    severity: status?.failure || crashes > 0 ? "Warning" : "Information",
  };
}

function summarize(status: Status | undefined): string {
  if (status?.isIgnored) return "ignored";
  if (status?.failure) return "not fully checked";
  const parts = status && [
    status.requests > 0 && count(status.requests, "request"),
    status.modelsUnknown > 0 && `${count(status.modelsUnknown, "model")} unknown`,
    status.unseenTools ?? (status.requests === 0 && status.tools && count(status.tools, "tool")),
  ];
  return parts?.filter(Boolean).join(", ") || "no request seen";
}

/** The item shows backticks as they are. It turns `[label](target)` into a link and `$(name)` into an icon, and a failure may quote a user's text. */
export function asPlainText(text: string): string {
  return text.replaceAll("`", "").replaceAll(/([\]$])\(/g, "$1 (");
}
