import type { Catalog, ModelMatch, ModelSpec, PlatformId, ToolSpec } from "../catalog/types";
import type { Guard } from "../values/guard";
import type { Span } from "../values/source";
import type { Change, Item, ObjectValue, Option, StringValue, Value } from "../values/value";
import type { Rehearsal } from "./replies";

/** A request to Claude, in the shape of the wire, whatever language and library it is written with. */
export interface Request {
  /** The call or body, in the file being checked. */
  readonly at: Span;
  /** The call that really sends it, which differs where `at` only leads there. */
  readonly sentAt: Span;
  /** `wrapper` is code that we cannot see into, a gateway included. `none` holds tools tied to no request. */
  readonly via: "sdk" | "http" | "json" | "aws" | "ai-sdk" | "langchain" | "pydantic-ai" | "wrapper" | "none";
  /** It reaches the API as shown. Otherwise something may add, strip and rewrite, and only entry rules run. */
  readonly exact: boolean;
  /** Its base URL is read at run time, so it only probably reaches the API. */
  readonly isPresumed: boolean;
  /** Its tools may be changed before they are sent, so they are listed and no rule runs on them. */
  readonly listedOnly: boolean;
  readonly endpoint: "messages" | "count_tokens" | "batch" | "runner" | "converse";
  readonly body: ObjectValue;
  /** The model as the source gives it. */
  readonly model: Value;
  /** The models to check against. Rules reach them through `judgeModels`. */
  readonly models: readonly ModelOption[];
  /** Whether a value that a test was computed from is a text that speaks of a model. */
  namesModel(value: object): boolean;
  /** `models` covers every path. */
  readonly modelsComplete: boolean;
  /** The platforms that it may go to, by path. Rules reach them through `platformsFor`. */
  readonly platforms: readonly Option<readonly PlatformId[]>[];
  readonly platformKnown: boolean;
  /** What shows the platform, such as the client. */
  readonly platformAt?: Span;
  readonly betas: Betas;
  /** The API version that it is sent under, where the source or the project's SDK release shows it. */
  apiVersion(): string | undefined;
  /** What a framework is given besides tools, but for what the project's release is known to adapt for this model. */
  readonly handed?: (model: ModelSpec) => Handed;
  /** Everything that may be in `tools`, each under its guard. */
  readonly tools: readonly Tool[];
  /** Nothing else can be in `tools`, and no tool's type is unknown. */
  readonly toolsClosed: boolean;
  /** `tools`, then those defined inside `messages`. */
  readonly entries: readonly Tool[];
  /** The conditions under which the call is made. The guards of its parts leave them out. */
  readonly path: Guard;
  /** Set for tools that a library declares and that no request is seen to send. */
  readonly audience?: Audience;
  readonly faults: readonly LibraryFault[];
  /** What the program does with the replies that this request allows, where it could be followed. */
  readonly rehearsal?: Rehearsal;
}

/** Whom a library makes its tools for: any client of an MCP server, Claude alone, or a model of any vendor. */
export type Audience = "mcp-clients" | "claude" | "any-model";

/** What a library refuses or drops by itself, so that the API never sees it. */
export interface LibraryFault {
  readonly effect: "throws" | "drops";
  readonly at: Span;
  /** Names the library, what it does and what to do about it. */
  readonly message: string;
  /** Set where what to do speaks of JSON Schema, so that a generated schema can say it otherwise. */
  readonly advice?: string;
  readonly when?: Guard;
}

/** Parameters under their wire names. The framework may yet drop or convert them, so no finding rests on them. */
export interface Handed {
  readonly library: string;
  readonly body: ObjectValue;
}

export interface Tool {
  /**
   * `builtin` has a `spec`. `unrecognised` has a `type` that the catalog lacks. `opaque` has a type that the source
   * does not show. An entry whose type is one of several is one tool for each.
   */
  readonly kind: "builtin" | "custom" | "unrecognised" | "opaque";
  /**
   * `wire`: sent as written. `built`: made by a builder or factory, which settles its keys. `relayed`: handed to code
   * that may strip keys of its own. `fragment`: may yet be completed, so nothing can be missing from it.
   */
  readonly form: "wire" | "built" | "relayed" | "fragment";
  readonly object: ObjectValue;
  /** Its type, or else its name, or else the whole entry. */
  readonly at: Span;
  readonly when: Guard;
  readonly item: Item;
  readonly type?: StringValue;
  readonly spec?: ToolSpec;
  /** Its `name`, where that is known. */
  readonly name?: string;
}

export interface BuiltinTool extends Tool {
  readonly type: StringValue;
  readonly spec: ToolSpec;
}

export interface ModelOption {
  readonly id: string;
  readonly match: ModelMatch;
  /** `declared` comes from the user's configuration and is written nowhere in the request. */
  readonly certainty: "known" | "default" | "declared";
  readonly written?: StringValue;
  readonly when: Guard;
}

export interface Betas {
  /** Every beta that may be sent. */
  readonly sent: readonly Beta[];
  /**
   * `complete`: nothing else can be sent. `client-unseen`: a client built elsewhere may carry more. `body-only`: the
   * file shows no headers. `open`: a part of the headers cannot be read.
   */
  readonly sight: "complete" | "client-unseen" | "body-only" | "open";
  /** A `betas` key in a place where it does not become a header. */
  readonly misplaced?: MisplacedBetas;
  /** Betas written in a layer that a higher one replaces. */
  readonly replaced?: readonly Beta[];
  /** The ways to send these as well on the paths where `when` holds, the best first. */
  add(names: readonly string[], when: Guard): Remedy[];
}

export interface Beta {
  readonly name: string;
  readonly when: Guard;
  /** Absent for one that a library adds or the user declares. */
  readonly written?: StringValue;
  readonly removal?: readonly Change[];
}

export interface MisplacedBetas {
  readonly at: Span;
  readonly names: readonly string[];
  readonly isAlwaysFilled: boolean;
  /** The call itself fails on the key, whatever it holds. */
  readonly breaksCall?: boolean;
  readonly reason: string;
  /** False where a client built elsewhere may still send them. */
  readonly certain: boolean;
  readonly remedies: readonly Remedy[];
}

export interface Remedy {
  /** Completes a title such as "Add `name` …". */
  readonly how: string;
  readonly changes: readonly Change[];
  /** What else the user must see to, which makes it unsafe. */
  readonly caveat?: string;
}

/** What the user says of requests whose source does not show it. */
export interface Declared {
  readonly models: readonly string[];
  readonly platforms?: readonly PlatformId[];
  readonly betas: readonly string[];
}

export interface Environment {
  readonly catalog: Catalog;
  declaredAt(at: Span): Declared;
}

export function isBuiltin(tool: Tool): tool is BuiltinTool {
  return tool.spec !== undefined;
}
