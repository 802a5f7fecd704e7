import type features from "../../../schemas/catalog/features.json";
import type { Constraints } from "./constraints";

/** A key of the catalog's platform table, such as `claude_api` or `bedrock_runtime`. */
export type PlatformId = string;

/** How a version relates to its siblings, which decides whether switching is worth it. */
export type VersionPattern = "capability-keyed" | "model-keyed" | "variant" | "legacy" | "successor";

/**
 * One cell of a support table. `no` needs a source that states or quotes the refusal, and `unlisted` means only that
 * an official list leaves the pair out. `degraded` works with less, or only with a setting.
 */
export interface Support {
  readonly status: "yes" | "no" | "unlisted" | "degraded" | "unknown";
  readonly note?: string;
  /** The official page behind the cell. */
  readonly url?: string;
}

export interface FieldSpec {
  readonly kind: "string" | "number" | "boolean" | "list" | "object" | "unknown";
  readonly required: boolean;
  readonly nullable: boolean;
  /** The values that a string, or each item of a list, may take. */
  readonly values?: readonly string[];
  /** The least and the greatest whole number that it takes. */
  readonly range?: readonly [number, number];
  readonly description?: string;
  /** What completion proposes for it. Every required field has one. */
  readonly sample?: unknown;
  /** When the field is worth setting. `source` is a key of the sources table. */
  readonly advice?: {
    readonly pays: string;
    readonly doesNotPay: string;
    readonly limits: string;
    readonly source: string;
  };
}

export interface ToolSpec {
  readonly type: string;
  readonly family: string;
  /** `YYYYMMDD`; absent for `mcp_toolset` and the undated aliases. */
  readonly date?: string;
  /** The dated type that an undated one follows. */
  readonly aliasOf?: string;
  /** The fixed `name`, or null for an entry that must have none. */
  readonly name: string | null;
  readonly executedBy: "server" | "client" | "unknown";
  readonly patterns: readonly VersionPattern[];
  /** What this version adds, in a few words. */
  readonly adds: string;
  /** Fine points that a person choosing between versions should know. */
  readonly notes: readonly string[];
  /** Every accepted key except `type` and `name`. Absent when they are not known. */
  readonly fields?: Readonly<Record<string, FieldSpec>>;
  readonly betas: {
    /** Any one is enough. The first is the one to add, as it changes the least. */
    readonly anyOf: readonly string[];
    /** False where sources disagree on whether `anyOf` is needed. */
    readonly certain: boolean;
    readonly noLongerNeeded: readonly string[];
    /** Betas that the API refuses beside this tool. */
    readonly refused: readonly string[];
  };
  readonly docs: string;
  readonly price?: string;
  readonly upgradeTo?: string;
  /** Versions with the same contract can replace one another with no other change in the user's program. */
  readonly contract: string;
  /** What the user's program must change on leaving or adopting this contract. */
  readonly onLeaving?: string;
  readonly onAdopting?: string;
  /** Words whose presence in a program shows that it depends on this contract, such as `undo_edit`. */
  readonly contractMarkers: readonly string[];
  /** `allowed_callers` when the entry leaves it out. It names code execution on the dynamic-filtering web tools. */
  readonly defaultCallers: readonly string[];
  /** On code execution: the `allowed_callers` values that this version serves. */
  readonly servesCallers: readonly string[];
  /** On code execution: the version that it behaves as on a model where it is `degraded`. */
  readonly degradesTo?: string;
  /** On the computer and browser toolsets. */
  readonly toolset?: {
    /** No tool beside the toolset may have this name. */
    readonly reservedName: string;
    readonly members: readonly string[];
    readonly offByDefault: readonly string[];
  };
}

/** What a `type` string is, as far as the catalog can tell. */
export type TypeMatch =
  | { readonly kind: "known"; readonly spec: ToolSpec }
  /** A known family with a date after its newest known version. */
  | { readonly kind: "newer"; readonly family: string }
  /** A known family with a date that never existed, or with a malformed one. */
  | { readonly kind: "misdated"; readonly family: string }
  /** Real, but not a documented Messages tool: Managed Agents toolsets, context edits, types named only in errors. */
  | { readonly kind: "other"; readonly belongsIn?: string }
  | { readonly kind: "foreign" };

export interface ModelSpec {
  readonly id: string;
  readonly aliases: readonly string[];
  /** Such as `Claude Opus 5.6`. */
  readonly label: string;
  readonly family: string;
  /** Such as 4.6. Absent for previews. */
  readonly generation?: number;
  readonly contextWindow?: number;
  readonly replacement?: string;
  /** Only some organisations can use it, so it is never proposed. */
  readonly restricted: boolean;
}

/** A model id as written, taken apart. */
export interface ModelMatch {
  /** Absent for a Claude id that the catalog does not know. */
  readonly spec?: ModelSpec;
  /** The platforms that take this spelling. Empty for a gateway's, such as `anthropic/claude-sonnet-4.6`. */
  readonly platforms: readonly PlatformId[];
  /** Region and gateway prefixes, such as `us.` or `bedrock/us.`, which a migration keeps. */
  readonly prefix: string;
}

export interface Lifecycle {
  readonly state: "active" | "retiring" | "retired" | "unknown";
  /** `YYYY-MM-DD` of the retirement. */
  readonly date?: string;
  readonly url: string;
}

/** An ability of a model or a platform that rules ask about. */
export type Feature = keyof typeof features.features;

export interface BetaSpec {
  readonly name: string;
  readonly status:
    | "required"
    | "not_needed"
    | "replaced"
    | "deprecated"
    | "conditional"
    | "disputed"
    | "other"
    | "unknown";
  readonly description?: string;
  /** Tool types, context edits, content blocks and request fields that need it or one of its alternatives. */
  readonly requiredFor: readonly string[];
  readonly replacedBy?: string;
  /** Platforms on which it may still be needed, so that removal is not offered there. */
  readonly keepOn: readonly PlatformId[];
  readonly url?: string;
}

export interface PlatformSpec {
  readonly id: PlatformId;
  readonly label: string;
  /** The name that it shares with its sibling offerings, such as `Bedrock`. */
  readonly group?: string;
}

/** A framework's function that produces a built-in tool. */
export interface FactorySpec {
  readonly framework: "ai-sdk" | "langchain";
  readonly name: string;
  readonly type: string;
  /** The beta that the framework adds by itself for this type. */
  readonly addsBeta?: string;
  /** Option name to wire field. */
  readonly options: Readonly<Record<string, string>>;
  /** The npm range of the package's versions that are known to have it, where earlier ones lack it. */
  readonly versions?: string;
  /** The package's first major version with an option, where an earlier one lacks it. */
  readonly optionsSinceMajor?: Readonly<Record<string, number>>;
  /** The type that the AI SDK's Bedrock provider sends instead. */
  readonly typeOnBedrock?: string;
  /** False where the AI SDK's Vertex provider lacks it. */
  readonly onVertex?: boolean;
}

export interface SourceSpec {
  /** The official page. A source that is not a page has a `title` instead. */
  readonly url?: string;
  readonly title?: string;
  /** The date, or span of dates, of what was read. */
  readonly asOf: string;
  /** Not published by Anthropic. */
  readonly secondary?: boolean;
}

/** A loaded custom tool costs about `characters / charactersPerToken + tokensPerTool`, times `factor` on later models. */
export interface TokenEstimator {
  readonly charactersPerToken: number;
  readonly tokensPerTool: number;
  readonly factor: number;
  /** The generation from which `factor` applies. */
  readonly factorFrom: number;
}

/** The input tokens that a built-in tool's definition costs. */
export interface ToolOverhead {
  /** With the members that are on by default, for a toolset. */
  readonly tokens: number;
  /** Whether the tool-use system prompt is already part of `tokens`. */
  readonly includesPrompt: boolean;
  /** False for a figure that is derived from recordings or scaled from another model's. */
  readonly documented: boolean;
  /** What turning a member off saves, where that is known. */
  readonly memberTokens: Readonly<Record<string, number>>;
  /** What turning on all the members that are off by default adds. */
  readonly optionalMemberTokens?: number;
}

/** Answers questions about the facts. What it does not know comes back as unknown, never as a guess. */
export interface Catalog {
  /** `YYYY-MM-DD` on which the facts were last checked. */
  readonly date: string;
  /** By family, oldest version first. */
  readonly tools: readonly ToolSpec[];
  /** Newest first. */
  readonly models: readonly ModelSpec[];
  /** Such as `opus`. */
  readonly modelFamilies: readonly string[];
  readonly betas: readonly BetaSpec[];
  readonly platforms: readonly PlatformSpec[];
  readonly factories: readonly FactorySpec[];
  /** Every key of a custom tool except `type`; `name` and `input_schema` are among them. */
  readonly customToolFields: Readonly<Record<string, FieldSpec>>;
  readonly sources: Readonly<Record<string, SourceSpec>>;
  readonly tokenEstimator: TokenEstimator;
  readonly constraints: Constraints;

  tool(type: string): ToolSpec | undefined;
  matchType(type: string): TypeMatch;
  /** The dated versions of a family, oldest first, without aliases. For `mcp`, its one undated type. */
  versions(family: string): readonly ToolSpec[];
  /** Undefined for what is not a Claude id: another vendor's model, an ARN, a deployment name. */
  matchModel(id: string): ModelMatch | undefined;
  /** For a plain id that cannot exist, as opposed to one that may be newer than the catalog. */
  misspeltModel(id: string): { readonly meant?: ModelSpec } | undefined;
  /** The id of `model` on a platform, without any region prefix. Undefined where the catalog lacks it. */
  spell(model: ModelSpec, platform: PlatformId): string | undefined;
  /** `today` is `YYYY-MM-DD`: a model past its retirement date is retired. */
  lifecycle(model: ModelSpec, platform: PlatformId, today: string): Lifecycle;
  /** Whether the model takes the tool, leaving aside whether the platform has the tool at all. */
  modelSupport(tool: ToolSpec, model: ModelSpec, platform: PlatformId): Support;
  platformSupport(tool: ToolSpec, platform: PlatformId): Support;
  /** Its name in a sentence, such as "manual thinking". */
  featureLabel(feature: Feature): string;
  /** Without a platform, the rows that hold on only some platforms are passed over. */
  featureOnModel(feature: Feature, model: ModelSpec, platform?: PlatformId): Support;
  featureOnPlatform(feature: Feature, platform: PlatformId): Support;
  advisorPair(executor: ModelSpec, advisor: ModelSpec): Support;
  /** Whether `fallback` may stand in the `fallbacks` of a request to `model`. */
  fallbackPair(model: ModelSpec, fallback: ModelSpec): Support;
  /** What the model asks on these platforms, beside tools of these families, that no request shows. Each follows its name. */
  cautions(model: ModelSpec, platforms: readonly PlatformId[], families: readonly string[]): string[];
  /** The releases of a framework that drop or convert a wire parameter for the model, as an npm range. */
  adaptingReleases(framework: FactorySpec["framework"], parameter: string, model: ModelSpec): string | undefined;
  beta(name: string): BetaSpec | undefined;
  /** The known beta that an unknown name is a slip for. Another date is no slip: that beta may exist. */
  intendedBeta(name: string): string | undefined;
  /** Whether sending `sent` meets a need for `needed`: the same name, or a later one of a series that includes it. */
  betaCovers(sent: string, needed: string): boolean;
  /** Resolves an id, or a short name such as `bedrock`, `vertex` or `foundry`, to the platforms that it may mean. */
  resolvePlatform(name: string): readonly PlatformId[] | undefined;
  /** The URL of a key of the sources table, such as `define-tools`. Throws for a key that it lacks. */
  url(source: string): string;
  /** The system prompt that any tool brings, under a `tool_choice` that is `forced` (`any`, `tool`) or not. */
  toolPromptTokens(model: ModelSpec, forced: boolean): number | undefined;
  /** Already scaled to the model. Without a model, the figure as it was measured. */
  toolOverhead(tool: ToolSpec, model?: ModelSpec): ToolOverhead | undefined;
}
