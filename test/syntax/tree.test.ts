import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Language, Parser } from "web-tree-sitter";
import { editBetween, Parsers } from "../../server/src/syntax/parsers";
import { loadGrammar } from "../support/project";

const parsers = await Parsers.create(loadGrammar);
const own = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");

const PYTHON = `from __future__ import annotations
import anthropic, os.path as path  # héllo 🙂

@dataclass(frozen=True)
class Agent(Base, metaclass=Meta):
    """Says ${"so much ".repeat(40)}"""
    tools: list[dict] = field(default_factory=list)

    async def ask(self, question, /, *more, model="claude-sonnet-5", **options) -> str | None:
        with open(f"{question!r:>{width}}") as file, lock:
            match options:
                case {"a": [first, *rest]} if first is not None:
                    return [block.text for block in rest if block.type not in ("a", "b")]
        try:
            del options["a"][1:2]
        except (KeyError, TypeError) as error:
            raise Failed from error
        return await client.messages.create(model=model, \\
            tools=[*self.tools, lambda x=1: (y := x)])
`;

const SHELL = `#!/bin/bash
MODEL=\${1:-claude-sonnet-5}
for tool in a "b c"; do
  curl -H "x-api-key: $KEY" -d @- <<EOF | jq '.content[0]' > out.json
{"model": "$MODEL", "name": "$(echo "$tool")"}
EOF
done
case $MODEL in claude-*) [[ -n $KEY ]] || exit 1 ;; esac
`;

const JSX = `export default function Page<T>({ tools = [], ...rest }: Props<T>) {
  // héllo 🙂
  return <ul {...rest}>{tools.map((tool) => <li key={\`a\${tool?.name}\`}>A &amp; {tool as T}</li>)}<></></ul>;
}
`;

const SAMPLES = [
  ["typescript", "typescript", own("server/src/syntax/tree-copy.ts") + own("server/src/evaluate/machine.ts")],
  ["tsx", "tsx", JSX],
  ["python", "python", PYTHON],
  ["shell", "bash", SHELL],
];

/** Through its API, tree-sitter also finds fields that lie deeper in these, where no lowering asks for any. */
const WITHOUT_FIELDS = ["ERROR", "type_query"];

/** A line for each node, from the members that both kinds of node have. */
function describeTree(root, fields) {
  const place = (node) => (node ? `${node.type} ${node.startIndex}-${node.endIndex}` : "none");
  const lines = [];
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    const { isNamed, isMissing, hasError, children } = node;
    const byField = (WITHOUT_FIELDS.includes(node.type) || children.length === 0 ? [] : fields).flatMap((field) =>
      node.childrenForFieldName(field).map((child) => `${field}: ${place(child)}`),
    );
    const ends = [node.firstChild, node.lastChild, node.firstNamedChild, node.lastNamedChild].map(place);
    lines.push([place(node), isNamed, isMissing, hasError, ...ends, ...byField].join(", "));
    pending.push(...children.toReversed());
  }
  return lines;
}

describe.each(SAMPLES)("the copy of a %s tree", (language, grammar, sample) => {
  const parser = new Parser().setLanguage(
    Language.loadSync(new WebAssembly.Module(loadGrammar(`tree-sitter-${grammar}.wasm`))),
  );
  const fields = parser.language.fields.filter(Boolean);

  function expectSame(text, path) {
    const tree = parser.parse(text);
    const copy = parsers.parse({ path, language, text }).root;
    expect(describeTree(copy, fields)).toEqual(describeTree(tree.rootNode, fields));
    tree.delete();
  }

  it("says what tree-sitter says", () => {
    parsers.forget("/whole");
    expectSame(sample, "/whole");
  });

  it("says so of code with a part cut out", () => {
    const text = sample.slice(0, 1200);
    fc.assert(
      fc.property(fc.nat(text.length), fc.nat(30), (start, length) => {
        // An incremental parse may recover from an error in another way.
        parsers.forget("/cut");
        expectSame(text.slice(0, start) + text.slice(start + length), "/cut");
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it("says so after each of a series of edits", () => {
    const typed = fc.constantFrom("", "x", " ", "\n", "\n\n", "(", "}", '"', "# é🙂\n", "// é\n", "f(1)\n");
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(3), typed), { minLength: 6, maxLength: 6 });
    fc.assert(
      fc.property(edits, (series) => {
        let text = sample.slice(0, 2500).repeat(2);
        let tree = parser.parse(text);
        parsers.forget("/edited");
        parsers.parse({ path: "/edited", language, text });
        for (const [place, length, inserted] of series) {
          const start = place % text.length;
          const next = text.slice(0, start) + inserted + text.slice(start + length);
          if (next === text) continue;
          tree.edit(editBetween(text, next));
          [text, tree] = [next, parser.parse(next, tree)];
          const copy = parsers.parse({ path: "/edited", language, text }).root;
          expect(describeTree(copy, [])).toEqual(describeTree(tree.rootNode, []));
        }
      }),
      { seed: 1, numRuns: 8 },
    );
  });

  it("keeps the fields of the statements that an edit does not touch", () => {
    parsers.parse({ path: "/moved", language, text: sample });
    expectSame(sample.replace(/tool|count/, "$&$&$&"), "/moved");
  });
});
