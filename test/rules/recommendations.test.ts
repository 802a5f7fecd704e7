import { expect, test } from "vitest";
import { builtinCatalog as catalog } from "../../server/src/catalog";
import { analyse } from "../support/check";

const MODELS = catalog.models.filter(({ generation = 0 }) => generation >= 3.5);

function entryOf(spec) {
  const required = Object.entries(spec.fields ?? {}).filter(([, field]) => field.required);
  return {
    type: spec.type,
    name: spec.name ?? undefined,
    ...Object.fromEntries(required.map(([key, { sample }]) => [key, sample])),
  };
}

const ENTRIES = catalog.tools.map((spec) => JSON.stringify(entryOf(spec)));

/** The other versions of its tool that a finding names, though the model does not take them. */
function refusedAdvice(findings, model) {
  return findings.flatMap(({ message, request }) => {
    const own = request.entries[0].spec;
    const named = catalog.versions(own.family).filter((spec) => spec !== own && message.includes(`\`${spec.type}\``));
    return named.some((spec) => /^(no|unlisted)$/.test(catalog.modelSupport(spec, model, "claude_api").status))
      ? [message]
      : [];
  });
}

test.each(MODELS.map((model) => [model.id, model]))("no finding recommends a version that %s refuses", (id, model) => {
  const sent = ENTRIES.map((entry) => `{"model": "${id}", "max_tokens": 9, "messages": [], "tools": [${entry}]}`);
  const inRequests = analyse("jsonl", sent.join("\n")).analysis.findings.filter(({ request }) => request);
  const loose = ENTRIES.map((entry, index) => `export const TOOL_${index} = ${entry};`);
  const declared = analyse("ts", loose.join("\n"), { models: [id] }).analysis.findings;
  const wrapped = ENTRIES.map((entry) => `send({ model: "${id}", messages, tools: [${entry}] });`);
  const inWrappers = analyse("ts", wrapped.join("\n")).analysis.findings;
  expect(declared.length).toBeGreaterThan(0);
  expect(refusedAdvice([...inRequests, ...declared, ...inWrappers], model)).toEqual([]);
});
