import { expect, test } from "vitest";
import { analyseFiles, isAlarm } from "../oracle/judge";

const RETIRED = '"claude-3-opus-20240229"';
const HEAD = "import anthropic\nclient = anthropic.Anthropic()\n";
const BUSY_WORK = Array.from({ length: 12 }, (_, index) => `        total += row.part${index} * ${index}\n`).join("");

const rulesIn = (text) =>
  analyseFiles({ "main.py": HEAD + text })
    .findings.filter(isAlarm)
    .map(({ rule }) => rule);

const afterLongLoop = (lastLine) => `def main(rows):
    total, state = 0, {"old": True}
    for row in [1, 2]:
${BUSY_WORK}        ${lastLine}
    client.messages.create(model=${RETIRED} if state["old"] else "claude-opus-5", max_tokens=9, messages=[])
`;

test("a long loop that is left out keeps what it does not name", () => {
  expect(rulesIn(afterLongLoop("pass"))).toEqual(["retired-model"]);
});

test("what it names is forgotten", () => {
  expect(rulesIn(afterLongLoop('state["old"] = False'))).toEqual([]);
});

test("a long loop with a request in it is run", () => {
  const text = `def main(rows):\n    for row in rows:\n${BUSY_WORK}        client.messages.create(model=${RETIRED})\n`;
  expect(rulesIn(text)).toEqual(["retired-model"]);
});

test("a helper gets its arguments in the first round of a long count", () => {
  const text = `def ask(**params): return client.messages.create(**params)
def main():
    for _ in range(40): ask(model="claude-fable-5-1", tool_choice={"type": "any"}, tools=[{"name": "a", "input_schema": {"type": "object"}}])
`;
  expect(rulesIn(text)).toEqual(["unsupported-tool-choice"]);
});
