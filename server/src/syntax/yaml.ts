/** Few projects need it, so it is loaded on first use. */
function yamlLibrary(): typeof import("yaml") {
  return require("yaml");
}

/** As plain data. Undefined where the text is no YAML. */
export function readYamlData(text: string): unknown {
  const document = yamlLibrary().parseDocument(text);
  return document.errors.length > 0 ? undefined : document.toJS({ maxAliasCount: -1 });
}
