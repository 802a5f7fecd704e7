import { expect, test } from "vitest";
import { folderOf, MISNAMED, toolvetJson } from "./support";

const CAPPED = { node: ["--max-old-space-size=512"] };

/** Empty objects cost the most memory for their number. One is a JSON value, or four nodes of Python. */
const json = (objects) => JSON.stringify({ ...MISNAMED, metadata: Array(objects).fill({}) });
const python = (objects) => `import anthropic
rows = [${"{},".repeat(objects)}]
anthropic.Anthropic().messages.create(**${JSON.stringify(MISNAMED)})`;

test("the densest files that the limits allow fit in a 512 MB heap, with their fixes", () => {
  const folder = folderOf({ "a.json": json(399_900), "b.py": python(99_900) });
  const { status, findings } = toolvetJson(folder, ["check"], CAPPED);
  expect(status).toBe(1);
  expect(findings.filter(({ rule }) => rule === "wrong-tool-name")).toMatchObject([
    { file: "a.json", fix: expect.any(Object) },
    { file: "b.py", fix: expect.any(Object) },
  ]);
});

test("a file past a limit is refused by name, and the others are checked", () => {
  const folder = folderOf({
    "a.json": json(400_000),
    "b.py": python(100_000),
    "c.json": JSON.stringify({ ...MISNAMED, system: "\n".repeat(400_001) }),
    "d.py": `${python(0)}\n#${" ".repeat(8 * 1024 * 1024)}`,
    "z.json": MISNAMED,
  });
  expect(toolvetJson(folder, ["check"], CAPPED)).toMatchObject({
    status: 2,
    findings: [{ file: "z.json" }],
    failures: [
      { file: "a.json", message: expect.stringMatching(/more than 400,000 keys, values and escapes; .*NODE_OPTIONS/) },
      { file: "b.py", message: expect.stringContaining("more than 400,000 syntax nodes") },
      { file: "c.json", message: expect.stringContaining("escapes") },
      { file: "d.py", message: expect.stringContaining("limited to 8 MB") },
    ],
  });
});

test("a larger heap raises the limits", () => {
  const folder = folderOf({ "a.json": JSON.stringify({ ...MISNAMED, system: "\n".repeat(400_001) }) });
  expect(toolvetJson(folder, ["check"], { node: ["--max-old-space-size=1024"] }).status).toBe(1);
});
