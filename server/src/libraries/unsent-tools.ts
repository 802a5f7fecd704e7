/** Tools that no recognised call sends: constants, results of functions, class fields and what wrappers are given. */
import type { Built, Evaluation } from "../evaluate/run";
import { type Draft, isClaudeModel } from "../requests/build";
import { looseTool, SAMPLE_KEYS } from "../requests/data";
import { bodyBetas, looksLikeRequest, platformsOfBody } from "../requests/endpoint";
import type { Environment } from "../requests/request";
import {
  hasClaudeType,
  hasForeignKeys,
  isAgentToolList,
  isClaudeType,
  isOpenAiShaped,
  readTools,
} from "../requests/tools";
import { ANY_CAUSES } from "../values/causes";
import { optionsOf } from "../values/choice";
import { groupBy } from "../values/group";
import { compatible, condition, type Guard } from "../values/guard";
import { get, membersOf, partsOf, textOf, walk } from "../values/read";
import { contains, type Span } from "../values/source";
import { type Container, impliedObject, type ObjectValue, type StringValue, type Value } from "../values/value";

/** Stands for code that picks among versions, which it most likely does by the model. */
const PICKED: Guard = [condition({ causes: ANY_CAUSES })];

/** A name proves nothing, but is enough to offer completions. */
const TOOLS_LABEL = /tools?$|^tools?_|^tool[A-Z]/i;

export function readLoose(sent: readonly Draft[], evaluation: Evaluation, environment: Environment): Draft[] {
  const finder = new Finder(evaluation, environment);
  for (const draft of sent) finder.cover(draft.covers ?? draft.body);
  for (const draft of sent) finder.addObscured(draft);
  const candidates = finder.withoutSamples(evaluation.built);
  // From the outside in, so that a tool is read with as much around it as there is.
  for (const built of candidates) finder.addHolder(built);
  for (const built of candidates) finder.addList(built);
  for (const built of candidates) finder.addTool(built);
  finder.addClassFields();
  for (const built of candidates) finder.addNamedList(built);
  return finder.drafts;
}

class Finder {
  readonly drafts: Draft[] = [];
  /** The places of the containers and types that some draft already holds. */
  private readonly covered = new Set<Span>();
  private readonly seen = new Set<Value>();
  private readonly inTables = new Set<Span>();
  private inClasses?: readonly StringValue[];

  constructor(
    private readonly evaluation: Evaluation,
    private readonly environment: Environment,
  ) {}

  cover(root: Value): void {
    walk(root, (value) => void (value.kind !== "unknown" && this.covered.add(value.at)), this.seen);
  }

  /** Tools that a request may send, though we lost sight of them on the way. */
  addObscured({ at, body, model = get(body, "model"), path }: Draft): void {
    const list = get(body, "tools");
    const unknowns = [...optionsOf(list), ...membersOf(list).members].flatMap(({ value }) =>
      value.kind === "unknown" ? [value] : [],
    );
    for (const { formerly, aliases = [] } of unknowns) {
      for (const source of new Set([
        ...(formerly ? optionsOf(formerly).map((option) => option.value) : []),
        ...aliases,
      ])) {
        if (source.kind !== "list" && source.kind !== "object") continue;
        const tools = this.toolsIn(this.evaluation.lastSeen(source));
        const listedOnly = aliases.length > 0 || this.evaluation.wasChanged(source, true);
        if (this.hasNewTool(tools))
          this.add({
            at,
            via: "wrapper",
            body: impliedObject(at, { tools }),
            model,
            path,
            listedOnly,
            isGateway: true,
          });
      }
    }
  }

  withoutSamples(all: readonly Built[]): Built[] {
    const samples = new Set<Value>();
    const hasVersions = this.rivalsAmong(all.flatMap(({ container }) => this.typesOf(container))).length > 0;
    for (const { container } of all) {
      for (const [key, field] of container.kind === "object" ? container.fields : [])
        if (SAMPLE_KEYS.has(key)) walk(field.value, () => true, samples);
      if (hasVersions) this.noteTable(container);
    }
    return all.filter(({ container }) => !samples.has(container));
  }

  /** An object with `tools`: the parameters of a wrapper, or a request that is sent out of our sight. */
  addHolder(built: Built): void {
    const { container, path, escaped } = built;
    if (container.kind !== "object" || !container.fields.has("tools") || this.covered.has(container.at) || built.isPart)
      return;
    const body = this.evaluation.lastSeen(container);
    if (body.kind !== "object") return;
    const { tools } = readTools(get(body, "tools"), "wire", this.environment.catalog);
    const model = get(body, "model");
    const hasOurs = tools.some((tool) => hasClaudeType(tool, this.environment.catalog));
    const isOthers =
      isAgentToolList(tools) ||
      (!hasOurs &&
        (tools.some(isOpenAiShaped) || (model.kind === "string" && !isClaudeModel(model, this.environment))));
    if (isOthers) {
      this.cover(body);
      return;
    }
    const listedOnly = this.evaluation.wasChanged(container);
    const isWireShaped =
      tools.length > 0 &&
      tools.every((tool) => hasClaudeType(tool, this.environment.catalog) || tool.object.fields.has("input_schema"));
    const isRequest =
      isWireShaped &&
      !listedOnly &&
      !this.evaluation.wasChanged(container, true) &&
      looksLikeRequest(body, this.environment);
    if (isRequest) this.add(shapedRequest(body, path));
    else if (this.hasNewTool(get(body, "tools")) || (!hasOurs && this.isNewList(get(body, "tools")))) {
      const isTied = escaped || body.fields.has("model");
      this.add({
        at: body.at,
        via: isTied ? "wrapper" : "none",
        body,
        path,
        listedOnly,
        isTentative: !this.hasNewTool(get(body, "tools")),
      });
    }
  }

  addList(built: Built): void {
    const { container } = built;
    if (container.kind !== "list" || this.covered.has(container.at)) return;
    if (!container.items.some(({ value }) => this.typesOf(value).length > 0)) return;
    const list = this.evaluation.lastSeen(container);
    const { tools } = readTools(list, "wire", this.environment.catalog);
    if (isAgentToolList(tools)) this.cover(list);
    const ours = tools.filter((tool) => hasClaudeType(tool, this.environment.catalog));
    if (!this.hasNewTool(list) || !ours.every((tool) => this.isDeclaration(tool.object)) || built.isPart) return;
    this.add({
      at: list.at,
      via: "none",
      body: impliedObject(list.at, { tools: list }),
      path: ours.some((tool) => this.inTables.has(tool.at)) ? PICKED : built.path,
      listedOnly: this.evaluation.wasChanged(container),
    });
  }

  /** A list that a person may be about to put tools in. No rule runs on it. */
  addNamedList(built: Built): void {
    const { container, label = "", path } = built;
    if (container.kind !== "list" || !TOOLS_LABEL.test(label) || this.covered.has(container.at) || built.isPart) return;
    const list = this.evaluation.lastSeen(container);
    const { tools } = readTools(list, "wire", this.environment.catalog);
    if (tools.some((tool) => isOpenAiShaped(tool) || this.typesOf(tool.object).some(({ at }) => this.covered.has(at))))
      return;
    const body = impliedObject(list.at, { tools: list });
    this.add({ at: list.at, via: "none", body, path, listedOnly: true, isTentative: true });
  }

  addTool(built: Built): void {
    const { container } = built;
    const types = this.typesOf(container);
    if (container.kind !== "object" || types.every((type) => this.covered.has(type.at)) || built.isPart) return;
    const tool = this.evaluation.lastSeen(container);
    if (tool.kind !== "object" || !this.isDeclaration(tool)) return;
    const isPicked =
      types.length > 1 ||
      types.some((type) => this.inTables.has(type.at) || this.hasRivalClass(type)) ||
      this.hasRival(container, built.path);
    this.add({
      ...looseTool(tool),
      path: isPicked ? PICKED : built.path,
      listedOnly: this.evaluation.wasChanged(container),
    });
  }

  /** `api_type = "bash_20250124"` in a class, as in Anthropic's computer-use demo. */
  addClassFields(): void {
    for (const type of this.classTypes()) {
      if (this.covered.has(type.at)) continue;
      const draft = looseTool(impliedObject(type.at, { type }, true));
      this.add(this.hasRivalClass(type) ? { ...draft, path: PICKED } : draft);
    }
  }

  /** A class with several is a table of types, as an enum is. */
  private classTypes(): StringValue[] {
    const types = this.evaluation.classFields.flatMap(({ value }) =>
      value.kind === "string" && isClaudeType(value.value, this.environment.catalog) ? [value] : [],
    );
    const byClass = groupBy(new Set(types), (type) => this.classOf(type));
    return [...byClass].flatMap(([owner, own]) => (owner && own.length === 1 ? own : []));
  }

  private classOf({ at }: StringValue): Span | undefined {
    return this.evaluation.classes.find((one) => contains(one, at.file, at.start));
  }

  /** One class for each version is a table too. */
  private hasRivalClass(type: StringValue): boolean {
    const own = this.classOf(type);
    if (!own) return false;
    this.inClasses ??= [
      ...this.classTypes(),
      ...this.evaluation.built.flatMap(({ container }) => this.typesOf(container)),
    ].filter((one) => this.classOf(one));
    return this.rivalsAmong([type, ...this.inClasses.filter((other) => this.classOf(other) !== own)]).includes(type);
  }

  private add(draft: Draft): void {
    this.drafts.push(draft);
    this.cover(draft.body);
  }

  /** Its `type` values that are Anthropic's. */
  private typesOf(value: Value): StringValue[] {
    const type = value.kind === "object" ? value.fields.get("type")?.value : undefined;
    return (type ? optionsOf(type) : []).flatMap((option) =>
      option.value.kind === "string" && isClaudeType(option.value.value, this.environment.catalog)
        ? [option.value]
        : [],
    );
  }

  private toolsIn(value: Value): Value {
    if (value.kind !== "object") return value;
    return value.fields.has("tools") && !value.fields.has("type")
      ? get(value, "tools")
      : get(looseTool(value).body, "tools");
  }

  private hasNewTool(list: Value): boolean {
    return membersOf(list).members.some(({ value }) => this.typesOf(value).some((type) => !this.covered.has(type.at)));
  }

  private isNewList(list: Value): boolean {
    return list.kind === "list" && !this.covered.has(list.at);
  }

  /** Rows that describe a tool, and response blocks, have other keys or no name. */
  private isDeclaration(object: ObjectValue): boolean {
    const { catalog } = this.environment;
    if (hasForeignKeys(object, catalog)) return false;
    if (object.rewrite || object.open) return true;
    const name = get(object, "name");
    if (object.fields.has("name")) return name.kind !== "string" || /^[a-z][\w-]*$/.test(name.value);
    return this.typesOf(object).some((type) => catalog.tool(type.value)?.name === null) || object.fields.size > 1;
  }

  /** Two versions of one family side by side are a table, which keeps old ones on purpose. */
  private noteTable(container: Container): void {
    const rows = partsOf(container).flatMap((part) => [part, ...partsOf(part.value)]);
    for (const type of this.rivalsAmong(rows.flatMap((row) => this.typesOf(row.value)))) this.inTables.add(type.at);
  }

  /** Those that have another version of their family among them. */
  private rivalsAmong(types: readonly StringValue[]): StringValue[] {
    const familyOf = (type: string): string | undefined => this.environment.catalog.tool(type)?.family;
    const distinct = [...new Set(types.map((type) => type.value))];
    return types.filter(({ value }) =>
      distinct.some((other) => other !== value && familyOf(other) === familyOf(value)),
    );
  }

  /** Another version of its family is declared on another path. */
  private hasRival(tool: Container, path: Guard): boolean {
    const family = this.environment.catalog.tool(textOf(get(tool, "type")) ?? "")?.family;
    const isRival = (other: Built): boolean =>
      this.typesOf(other.container).some((type) => this.environment.catalog.tool(type.value)?.family === family);
    return (
      path.length > 0 &&
      this.evaluation.built.some((other) => other.path.length > 0 && isRival(other) && !compatible(other.path, path))
    );
  }
}

/** Whoever sends it may add to it, so its keys, tools and headers are all open. */
function shapedRequest(written: ObjectValue, path: Guard): Draft {
  const field = written.fields.get("tools");
  const tools = field?.value.kind === "list" ? { ...field, value: { ...field.value, open: true } } : field;
  const body: ObjectValue = {
    ...written,
    open: true,
    fields: new Map([...written.fields, ...(tools ? [["tools", tools] as const] : [])]),
  };
  const platforms = platformsOfBody(body);
  return {
    at: body.at,
    via: "json",
    body,
    path,
    platforms: platforms && [{ value: platforms, when: [] }],
    betas: platforms?.[0] === "bedrock_runtime" ? bodyBetas(body) : undefined,
  };
}
