import Ajv from "ajv";
import { expect, test } from "vitest";
import {
  builtinCatalog as catalog,
  builtinData as data,
  entryProblems,
  userEntriesSchema,
} from "../../server/src/catalog";
import { CLAUDE_PREFILTER } from "../../server/src/catalog/prefilter";
import { tool } from "./support";

/** Every string under one of `keys`, at any depth. */
function stringsUnder(value: unknown, keys: string[], inside = false): string[] {
  if (typeof value === "string") return inside ? [value] : [];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) =>
    stringsUnder(item, keys, Array.isArray(value) ? inside : keys.includes(key)),
  );
}

const entries = { tools: data.tools, models: data.models, betas: data.betas };

test("our entries fit the schema of users' entries, and their references resolve", () => {
  const validate = new Ajv({ allErrors: true, allowUnionTypes: true }).compile(userEntriesSchema(catalog));
  validate(entries);
  expect(validate.errors).toBeNull();
  expect(entryProblems(data, entries)).toEqual([]);
});

test("the models and platforms of the other tables resolve", () => {
  const tables = [data.features, data.advisors, data.fallbacks, data.tokens];
  const models = [...stringsUnder(tables, ["models", "takes", "considered"]), ...Object.values(data.groups).flat()];
  const cell = { status: "yes" as const, models, platforms: stringsUnder(tables, ["platforms"]) };
  expect(entryProblems(data, { tools: [{ type: "probe", models: [cell] }] })).toEqual([]);
  const statuses = new Set(stringsUnder(data.features, ["status"]));
  expect(["yes", "no", "unlisted", "degraded", "unknown"]).toEqual(expect.arrayContaining([...statuses]));
});

test("every source key exists, and every page is an official one", () => {
  expect(stringsUnder(data, ["source", "sources", "docs"]).filter((key) => !data.sources[key])).toEqual([]);
  for (const { url, title } of Object.values(data.sources)) {
    if (!title) expect(url).toMatch(/^https:\/\/platform\.claude\.com\/docs\/en\/[\w/-]+$/);
  }
  expect(() => catalog.url("nowhere")).toThrow("nowhere");
});

test("every cell, model and beta names its source", () => {
  const cells = [...data.tools, ...Object.values(data.features)].flatMap(({ models = [], platforms = [] }) => [
    ...models,
    ...platforms,
  ]);
  expect([...cells, ...data.betas].filter((fact) => !fact.source)).toEqual([]);
  expect(data.models.filter((model) => !model.sources?.length)).toEqual([]);
});

test("no type, model id or beta appears twice", () => {
  const names = [
    ...data.tools.map(({ type }) => type),
    ...data.models.flatMap(({ id, aliases = [] }) => [id, ...aliases]),
    ...data.betas.map(({ name }) => name),
  ];
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
});

test("every beta and tool type that the data mentions exists", () => {
  const betas = stringsUnder(data, ["anyOf", "noLongerNeeded", "refused", "replacedBy", "addsBeta"]);
  expect(betas.filter((name) => !data.betas.some((beta) => beta.name === name))).toEqual([]);
  const types = [
    ...stringsUnder(data.frameworks, ["type", "typeOnBedrock"]),
    ...stringsUnder(data, ["types", "servesCallers", "defaultCallers"]),
  ];
  expect(types.filter((type) => !catalog.tool(type))).toEqual([]);
});

test("every listed field is defined, with a description and a sample", () => {
  const keys = new Set([...data.customTool, ...data.tools.flatMap(({ fields = [] }) => fields)]);
  expect(keys).toEqual(new Set(Object.keys(data.fields)));
  expect([...keys].filter((key) => !data.fields[key]?.description || data.fields[key].sample === undefined)).toEqual(
    [],
  );
});

test("every factory option is a field of its tool", () => {
  for (const { name, type, options } of catalog.factories) {
    expect(Object.keys(tool(type).fields ?? {}), name).toEqual(expect.arrayContaining(Object.values(options)));
  }
  const mcp = catalog.factories.find(({ type }) => type === "mcp_toolset");
  expect(mcp?.options).toMatchObject({ serverName: "mcp_server_name", defaultConfig: "default_config" });
});

test("an upgrade to another contract says what must change", () => {
  const breaking = catalog.tools.filter((spec) => spec.upgradeTo && tool(spec.upgradeTo).contract !== spec.contract);
  expect(breaking.length).toBeGreaterThan(0);
  expect(breaking.filter((spec) => !spec.onLeaving && !tool(spec.upgradeTo ?? "").onAdopting)).toEqual([]);
});

test("the prefilter lets every model's id and every family's name through", () => {
  const families = catalog.modelFamilies.filter((family) => family !== "claude").map((family) => `claude-${family}`);
  expect([...catalog.models.map(({ id }) => id), ...families].filter((text) => !CLAUDE_PREFILTER.test(text))).toEqual(
    [],
  );
});
