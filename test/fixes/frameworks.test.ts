import { expect, test } from "vitest";
import { fixesOf } from "../support/check";

const ROUTE = `import { anthropic } from "@ai-sdk/anthropic";
import { streamText } from "ai";
streamText({ model: anthropic("claude-opus-5-6"), prompt: "hi",
  tools: { computer: anthropic.tools.computer_20250124({ displayWidthPx: 1024, displayHeightPx: 768, execute }) } });
`;
const NEEDED = "`computerToolset_20260801` needs `@ai-sdk/anthropic` 3.0.120 or a later 3.x, or 4.0.60 or later.";

function fixWith(version) {
  const manifest = JSON.stringify({ dependencies: { "@ai-sdk/anthropic": version } });
  return fixesOf("ts", ROUTE, { files: version && { "package.json": manifest } })[0];
}

test.each(["1.1.15", "4.0.59", "^4.0.0"])(
  "a factory that %s may lack is unsafe, and names the version needed",
  (version) => {
    expect(fixWith(version)).toMatchObject({ safe: false, caveat: NEEDED });
  },
);

test.each(["3.0.146", "^4.0.60"])(
  "with %s nothing else must change, as the AI SDK maps the toolset's calls back",
  (version) => {
    expect(fixWith(version)).toMatchObject({ safe: true, caveat: undefined });
  },
);

test("without a manifest the version is a remark", () => {
  expect(fixWith(undefined).remark).toBe(NEEDED);
});
