import { expect, test } from "vitest";
import { builtinCatalog as catalog } from "../../../server/src/catalog";

test("every constraint has a source, and names what the catalog has", () => {
  expect(Object.values(catalog.constraints).filter(({ source }) => !catalog.sources[source])).toEqual([]);
  expect(
    catalog.constraints.uncountableTools.families.filter((family) => catalog.versions(family).length === 0),
  ).toEqual([]);
  expect(catalog.constraints.legacyCallers.values.filter((type) => !catalog.tool(type))).toEqual([]);
  expect(catalog.tool("mcp_toolset").betas.anyOf).toContain(catalog.constraints.pinnedMcpTools.beta);
});
