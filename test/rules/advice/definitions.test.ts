import { expect, test } from "vitest";
import { customTool, example } from "../../../server/src/rules/examples";
import { findings, json } from "../../support/check";

const advice = (...tools) => findings("json", json(example(tools)));
const described = (name, description) => customTool(name, { description });

test.each([
  [
    "start_server",
    "Starts the local server of the current project.",
    "stop_server",
    "Stops the local server of the current project.",
  ],
  ["get_user", "Gets one user by id.", "get_users", "Lists everyone who has signed in, a page at a time."],
  ["read_page_1", "Reads the first page of the book.", "read_page_2", "Reads the second page of the book."],
])("%s is told apart from its neighbour", (name, description, other, otherDescription) => {
  expect(advice(described(name, description), described(other, otherDescription))).toEqual([]);
});

test("only the first confusable pair is named", () => {
  const pair = (noun) => [
    described(`search_${noun}`, `Searches the ${noun} of the team by title.`),
    described(`${noun}Find`, `Finds the ${noun} of a team by title.`),
  ];
  expect(advice(...pair("notes"), ...pair("files"))).toEqual(['hint confusable-tools: "notesFind"']);
});

const object = (properties) => ({ type: "object", properties });
const flat = object({ guest: object({ name: { type: "string" } }) });
const deep = object({ guests: { type: "array", items: object({ address: object({ city: { type: "string" } }) }) } });

test("examples are advised once, for a deep schema, until a tool has some", () => {
  const tools = ["a", "b"].map((name) => customTool(name, { input_schema: deep }));
  expect(advice(customTool("a", { input_schema: flat }))).toEqual([]);
  expect(advice(...tools)).toEqual(['hint examples-advised: "a"']);
  expect(advice(...tools, customTool("c", { input_schema: flat, input_examples: [{}] }))).toEqual([]);
});
