/** What the server offers beyond standard LSP. The client bundles this file, so it imports nothing. */

interface Position {
  readonly line: number;
  readonly character: number;
}

export interface Range {
  readonly start: Position;
  readonly end: Position;
}

/** The `toolvet.*` settings, asked for per workspace folder through `workspace/configuration`. */
export interface Settings {
  readonly models?: readonly string[];
  readonly platform?: string;
  readonly betas?: readonly string[];
  readonly codeLens?: boolean;
}

export interface InitializationOptions {
  /** Set by a client that implements `SHOW_REPORT_COMMAND`. Other clients get lenses without a command. */
  readonly reports?: boolean;
  /** Set by a client that implements `SHOW_CAVEAT_COMMAND`. Other clients get the caveat as a message. */
  readonly caveats?: boolean;
  /** Set by our extension. It implements `SHOW_CARD_COMMAND` and `SAVE_COMMAND`, and its editor checks JSON's syntax. */
  readonly vscode?: boolean;
}

/** The client's command after an edit of a toolvet.json, which counts only once it is saved. It takes the URI. */
export const SAVE_COMMAND = "toolvet.save";

/** The client's command behind the link in a hover. Its one argument is a `CardParams`. */
export const SHOW_CARD_COMMAND = "toolvet.showCard";

/** Request with `CardParams`; answers `Card`, or null when the tool is no longer there. */
export const CARD = "toolvet/card";

export interface CardParams {
  readonly uri: string;
  readonly position: Position;
}

export interface Card {
  readonly title: string;
  readonly markdown: string;
}

/** The client's command after an unsafe fix. Its one argument says what else must change. */
export const SHOW_CAVEAT_COMMAND = "toolvet.showCaveat";

/** Notification from the server after each check of a document. */
export const STATUS = "toolvet/status";

export interface Status {
  readonly uri: string;
  readonly catalogDate: string;
  readonly requests: number;
  readonly modelsUnknown: number;
  /** A clause such as "it comes from the environment". */
  readonly whyModelUnknown?: string;
  readonly tools?: number;
  /** Such as "read 12 of 15 tools". Absent where all were read. */
  readonly unseenTools?: string;
  /** A toolvet.json says that the document is not to be checked. */
  readonly isIgnored?: boolean;
  /** Why the document, or a part of it, could not be checked. */
  readonly failure?: string;
}

/** The client's command behind a code lens. Its one argument is a `ReportParams`. */
export const SHOW_REPORT_COMMAND = "toolvet.showReport";

/** Request with `ReportParams`; answers `Report`, or null when the request is no longer there. */
export const REPORT = "toolvet/report";

export interface ReportParams {
  readonly kind: "models" | "tokens";
  readonly uri: string;
  readonly position: Position;
}

export interface Report {
  readonly title: string;
  /** A whole page with no script, coloured by VS Code's theme variables. Users' text in it is escaped. */
  readonly html: string;
}

/** Request without parameters; answers `ModelChoice[]`. */
export const MODELS = "toolvet/models";

export interface ModelChoice {
  readonly id: string;
  readonly label: string;
}

/** Request with `MigrateParams`; answers `MigrationPlan`. It reports progress and can be cancelled. */
export const MIGRATE = "toolvet/migrate";

export interface MigrateParams {
  readonly model: string;
  /** Only these models move. */
  readonly from?: readonly string[];
  readonly workDoneToken?: string;
}

export interface MigrationPlan {
  /** The models that requests send besides the target, with how many ids each has. */
  readonly models: readonly (ModelChoice & { readonly ids: number })[];
  readonly files: readonly {
    readonly uri: string;
    /** The version of the open document that the edits were computed for; null for a file on disk. */
    readonly version: number | null;
    readonly edits: readonly { readonly range: Range; readonly newText: string }[];
  }[];
  /** As they are once every edit is made, the most important first. */
  readonly notes: readonly MigrationNote[];
}

export interface MigrationNote {
  /** Such as "To do". */
  readonly heading: string;
  readonly uri: string;
  readonly range: Range;
  readonly message: string;
}

/** Request with `MigrationNotesParams`, for a client that lets the user leave edits of the last plan out; answers `MigrationNote[]`. */
export const MIGRATION_NOTES = "toolvet/migrationNotes";

export interface MigrationNotesParams {
  /** The plan's files as they really are now. */
  readonly files: readonly { readonly uri: string; readonly text: string }[];
  readonly workDoneToken?: string;
}

/** Request; answers `WorkspaceCheck`. It reports progress and can be cancelled. */
export const CHECK_WORKSPACE = "toolvet/checkWorkspace";

export interface CheckWorkspaceParams {
  readonly workDoneToken?: string;
}

/** The findings themselves arrive as ordinary diagnostics. */
export interface WorkspaceCheck {
  readonly files: number;
  readonly findings: number;
  readonly failures: readonly string[];
}

/** Request with `McpConfig`; answers `McpPlan`. It starts nothing. */
export const PLAN_MCP = "toolvet/planMcp";

export interface McpConfig {
  readonly uri: string;
  readonly text: string;
}

export interface McpPlan {
  /** What would be started or contacted for each server, without secrets. */
  readonly steps: readonly string[];
  /** The ids of the `${input:id}` variables that need a value. */
  readonly inputs: readonly string[];
}

/** Request with `AskMcpParams`; answers `McpResult`. It starts the servers, so it needs the user's consent to the plan. */
export const ASK_MCP = "toolvet/askMcp";

export interface AskMcpParams extends McpConfig {
  readonly inputs: Readonly<Record<string, string>>;
}

export interface McpResult {
  readonly report: Report;
  readonly findings: readonly McpFinding[];
}

/** A server that failed has neither `rule` nor `url`. */
export interface McpFinding {
  /** Offsets of the server's name in the text. */
  readonly start: number;
  readonly end: number;
  readonly severity: "error" | "warning" | "information" | "hint";
  readonly message: string;
  readonly rule?: string;
  readonly url?: string;
}
