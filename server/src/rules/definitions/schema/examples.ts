import type { Catalog } from "../../../catalog/types";
import type { Tool } from "../../../requests/request";
import { fieldsOf } from "../../../requests/tool-fields";
import { get, type Member, provenMembers } from "../../../values/read";

/** None on a tool that takes no examples, since `unknown-field` has those. */
export function examplesOf(tool: Tool, catalog: Catalog): Member[] {
  const hasExamples = tool.object.fields.has("input_examples") && fieldsOf(tool, catalog)?.input_examples !== undefined;
  return hasExamples ? provenMembers(get(tool.object, "input_examples"), tool.when) : [];
}
