/** Rewrites that leave a program's meaning, and the line of each statement, as they are. */
import { Language, Parser } from "web-tree-sitter";
import { loadGrammar } from "../support/project";
import { randomOf } from "./random";

const SUGGESTIVE_NAMES = `isHaiku model tools betas supportsSearch is_opus tool_choice isCheap headers params client
  openai bedrock anthropicClient useBeta legacy mock expected logger messages response x`.split(/\s+/);

const MISLEADING_COMMENTS = [
  'model = "claude-3-opus-20240229"',
  'betas: ["advisor-tool-2026-03-01", "mcp-client-2025-11-20"]',
  'headers["anthropic-beta"] = everything',
  "from openai import OpenAI",
  'base_url = "https://gateway.example.com"',
  "AnthropicBedrock, AnthropicVertex",
  "tools.push(extra); tools.append(extra)",
  "client.messages.create = patched",
  "if (isHaiku) return",
];

const PYTHON = {
  parser: await parserOf("python"),
  comment: "#",
  bindings: `assignment.left for_statement.left for_in_clause.left named_expression.name default_parameter.name
    typed_default_parameter.name parameters lambda_parameters pattern_list tuple_pattern as_pattern_target`.split(
    /\s+/,
  ),
  isVariable: (node) => !["attribute.attribute", "keyword_argument.name"].includes(roleOf(node)),
  /** Imported, a class's attribute, or a parameter that some call may pass by name. */
  isPublic: (node, keywords) =>
    hasAncestor(node, /^import_/) ||
    (roleOf(node) === "assignment.left" && node.parent.parent.parent?.parent?.type === "class_definition") ||
    (/parameter/.test(node.parent.type) && keywords.has(node.text)),
};

const TYPESCRIPT = {
  parser: await parserOf("typescript"),
  comment: "//",
  bindings: `variable_declarator.name required_parameter.pattern optional_parameter.pattern arrow_function.parameter
    for_in_statement.left catch_clause.parameter pair_pattern.value array_pattern rest_pattern object_pattern`.split(
    /\s+/,
  ),
  isVariable: () => true,
  isPublic: (node) =>
    hasAncestor(node, /^(import_statement|export_clause)$/) || node.parent.parent?.parent?.type === "export_statement",
};

const SHORTHANDS = ["shorthand_property_identifier", "shorthand_property_identifier_pattern"];

async function parserOf(name) {
  return new Parser().setLanguage(await Language.load(loadGrammar(`tree-sitter-${name}.wasm`)));
}

/** The parent's type and the field that holds the node, as `type.field`. */
function roleOf(node) {
  const { parent } = node;
  const field = parent.fieldNameForChild(parent.children.findIndex((child) => child.equals(node)));
  return field ? `${parent.type}.${field}` : parent.type;
}

function hasAncestor({ parent }, type) {
  return parent !== null && (type.test(parent.type) || hasAncestor(parent, type));
}

/** Applies the `[start, end, text]` edits that `editsOf` finds in the file's tree. */
function rewrite(name, text, editsOf) {
  const grammar = name.endsWith(".py") ? PYTHON : TYPESCRIPT;
  const tree = grammar.parser.parse(text);
  const edits = editsOf(tree.rootNode, grammar).sort(([one], [other]) => other - one);
  tree.delete();
  return edits.reduce((result, [start, end, put]) => result.slice(0, start) + put + result.slice(end), text);
}

/** Gives every variable that only this file can name another name, suggestive ones first. */
export function renameVariables(name: string, text: string, seed: number): string {
  const { below } = randomOf(seed);
  return rewrite(name, text, (root, grammar) => {
    const identifiers = root.descendantsOfType(["identifier", ...SHORTHANDS]);
    const variables = identifiers.filter(grammar.isVariable);
    const keywords = new Set(
      [
        ...identifiers.filter((node) => roleOf(node) === "keyword_argument.name"),
        ...root.descendantsOfType("string_content"),
      ].map((node) => node.text),
    );
    const locals = new Set(
      variables.filter((node) => grammar.bindings.includes(roleOf(node))).map((node) => node.text),
    );
    for (const node of variables) if (grammar.isPublic(node, keywords) || node.text === "_") locals.delete(node.text);
    const kept = new Set([...keywords, ...variables.map((node) => node.text).filter((word) => !locals.has(word))]);
    // A parameter named like a keyword argument could capture it.
    const parameters = new Set(variables.filter((node) => /parameter/.test(node.parent.type)).map((node) => node.text));
    const renamed = new Map();
    for (const local of locals) {
      const taken = new Set(renamed.values());
      const isFree = (word) =>
        word !== local &&
        !taken.has(word) &&
        (!kept.has(word) || (!parameters.has(local) && !variables.some((node) => node.text === word)));
      const free = SUGGESTIVE_NAMES.filter(isFree);
      renamed.set(local, free[below(free.length)] ?? `local${renamed.size}`);
    }
    return variables
      .filter((node) => renamed.has(node.text))
      .map((node) => {
        const key = SHORTHANDS.includes(node.type) ? `${node.text}: ` : "";
        return [node.startIndex, node.endIndex, key + renamed.get(node.text)];
      });
  });
}

export function deleteComments(name: string, text: string): string {
  return rewrite(name, text, (root) =>
    root
      .descendantsOfType("comment")
      .filter((node) => !node.text.includes("toolvet-"))
      .map((node) => [node.startIndex, node.endIndex, node.text.replace(/[^\n]/g, "")]),
  );
}

/** Puts a comment at the end of every line that can take one. */
export function addComments(name: string, text: string, seed: number): string {
  const { pick } = randomOf(seed);
  return rewrite(name, text, (root, { comment }) => {
    const verbatim = root.descendantsOfType(["string", "template_string", "comment"]);
    return [...text.matchAll(/(?<![\\\r])\r?\n/g)]
      .filter(({ index }) => !verbatim.some((node) => node.startIndex < index && index <= node.endIndex))
      .map(({ index }) => [index, index, `  ${comment} ${pick(MISLEADING_COMMENTS)}`]);
  });
}
