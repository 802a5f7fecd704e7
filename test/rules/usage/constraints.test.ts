import { expect, test } from "vitest";
import { builtinCatalog as catalog } from "../../../server/src/catalog";
import { CONSTRAINTS } from "../../../server/src/catalog/usage-constraints";

test("every constraint has a source, and names what the catalog has", () => {
  expect(Object.values(CONSTRAINTS).filter(({ source }) => !catalog.sources[source])).toEqual([]);
  expect(CONSTRAINTS.uncountableTools.families.filter((family) => catalog.versions(family).length === 0)).toEqual([]);
  expect(CONSTRAINTS.legacyCallers.values.filter((type) => !catalog.tool(type))).toEqual([]);
  expect(catalog.tool("mcp_toolset").betas.anyOf).toContain(CONSTRAINTS.pinnedMcpTools.beta);
});
