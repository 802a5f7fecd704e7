// The format of schemas/catalog/*.json, and of users' own entries. schemas/README.md explains it to maintainers.
import type { Constraints } from "./constraints";
import type { BetaSpec, FactorySpec, Feature, FieldSpec, SourceSpec, Support, TokenEstimator, ToolSpec } from "./types";

/** A model id or alias, `@group`, or a range of generations such as `4.6..`, `..5.5` or `3.7..4.6`. */
export type ModelSelector = string;

/** A row of a support table. The first row that matches wins, and where none does the answer is unknown. */
export interface Cell {
  readonly status: Support["status"];
  /** Absent means every model. */
  readonly models?: readonly ModelSelector[];
  /** Ids or short names. Absent means every platform. */
  readonly platforms?: readonly string[];
  readonly source?: string;
  readonly note?: string;
}

export interface SupportTables {
  readonly models?: readonly Cell[];
  readonly platforms?: readonly Cell[];
}

export interface ToolEntry extends SupportTables, Partial<Omit<ToolSpec, "date" | "fields" | "betas" | "docs">> {
  readonly type: string;
  /** An earlier entry that supplies every key that this one leaves out. */
  readonly like?: string;
  /** Rows that go before the tables, whether those are this entry's own or inherited. Set by `extendData`. */
  readonly corrections?: SupportTables;
  /** Keys of the field table. `name/variant` picks one of several definitions of a name. */
  readonly fields?: readonly string[];
  readonly betas?: Partial<ToolSpec["betas"]> & { readonly source?: string };
  /** The source of everything that names no source of its own. */
  readonly docs?: string;
}

export interface FieldEntry extends Partial<FieldSpec> {
  /** The docs accept it although the SDK's types lack it, so a sync keeps it. */
  readonly notInSdk?: boolean;
}

export interface ModelEntry {
  readonly id: string;
  readonly aliases?: readonly string[];
  /** These three are read from the id unless given. */
  readonly label?: string;
  readonly family?: string;
  readonly generation?: number;
  readonly contextWindow?: number;
  /** `YYYY-MM-DD`, or true for a model that was retired on an unknown day. */
  readonly retires?: string | true;
  readonly replacement?: string;
  readonly restricted?: boolean;
  /** Spellings by platform, without a region prefix. */
  readonly ids?: Readonly<Record<string, string>>;
  /** Its state on platforms that keep their own schedule. */
  readonly partners?: Readonly<Record<string, "active" | "retired">>;
  /** Tool types. These outrank the tools' own tables. */
  readonly takes?: readonly string[];
  readonly refuses?: readonly string[];
  readonly sources?: readonly string[];
}

export interface BetaEntry extends Partial<Omit<BetaSpec, "url">> {
  readonly name: string;
  /** Any later date of the same series includes this one. */
  readonly coveredByLater?: boolean;
  readonly source?: string;
}

export interface PlatformEntry {
  readonly id: string;
  readonly label: string;
  readonly group?: string;
  readonly aliases: readonly string[];
  /** Whether it takes the Claude API's model ids, and if only for some, from which generation. */
  readonly plainIds: boolean;
  readonly plainIdsFrom?: number;
  /** Models are named by deployment, so a plain id is possible but cannot be assumed. */
  readonly deployments?: boolean;
  /** It retires models when it chooses, not when Anthropic does. */
  readonly ownSchedule?: boolean;
  readonly source: string;
}

export interface FactoryEntry extends Omit<FactorySpec, "framework" | "options"> {
  /** Wire fields whose option is the same name in camel case. */
  readonly fields?: readonly string[];
  /** Options with another name. */
  readonly renamed?: Readonly<Record<string, string>>;
}

export interface FrameworkEntry {
  readonly id: FactorySpec["framework"];
  readonly source: string;
  /** Wire parameters that these releases drop or convert where the model would refuse them. */
  readonly adaptations?: readonly {
    readonly parameters: readonly string[];
    readonly models: readonly ModelSelector[];
    readonly releases: string;
  }[];
  readonly factories: readonly FactoryEntry[];
}

/** Which models a model takes beside it, as its advisor or its fallback. */
export interface PairTable {
  readonly source: string;
  /** The models that existed when the table was written. Only for these does absence from a row mean refusal. */
  readonly considered: readonly ModelSelector[];
  readonly pairs: readonly {
    readonly models: readonly ModelSelector[];
    readonly takes: readonly ModelSelector[];
  }[];
}

export interface TokenTables {
  readonly estimator: TokenEstimator & { readonly source: string };
  readonly systemPrompt: readonly {
    readonly models: readonly ModelSelector[];
    readonly auto: number;
    readonly forced?: number;
    readonly source: string;
  }[];
  readonly overheads: readonly {
    readonly types: readonly string[];
    readonly models?: readonly ModelSelector[];
    readonly tokens: number;
    readonly includesPrompt?: boolean;
    /** Measured on a model from before the estimator's factor, so it is multiplied for later ones. */
    readonly scales?: boolean;
    readonly memberTokens?: Readonly<Record<string, number>>;
    readonly optionalMemberTokens?: number;
    readonly note?: string;
    readonly source: string;
  }[];
}

export interface CatalogData {
  readonly date: string;
  readonly sdkVersion: string;
  readonly sources: Readonly<Record<string, SourceSpec>>;
  readonly platforms: readonly PlatformEntry[];
  readonly groups: Readonly<Record<string, readonly ModelSelector[]>>;
  readonly models: readonly ModelEntry[];
  readonly fields: Readonly<Record<string, FieldEntry>>;
  readonly customTool: readonly string[];
  readonly tools: readonly ToolEntry[];
  /** Dated types that are real but are not Messages tools. */
  readonly otherTypes: readonly { readonly prefix: string; readonly belongsIn?: string; readonly source: string }[];
  readonly features: Readonly<Record<Feature, SupportTables & { readonly label: string }>>;
  readonly advisors: PairTable;
  readonly fallbacks: PairTable;
  /** What a model asks that no request shows. `note` follows its name, and `family` is that of a tool. */
  readonly cautions: readonly (Omit<Cell, "status"> & { readonly note: string; readonly family?: string })[];
  readonly betas: readonly BetaEntry[];
  readonly frameworks: readonly FrameworkEntry[];
  readonly tokens: TokenTables;
  readonly constraints: Constraints;
}

/** The `catalog` key of toolvet.json. */
export interface UserEntries {
  readonly tools?: readonly ToolEntry[];
  readonly models?: readonly ModelEntry[];
  readonly betas?: readonly BetaEntry[];
}
