import { toolsOf } from "../../requests/declared-tools";
import type { Json } from "../../values/value";
import { code } from "../../wording/words";
import { builtin, example } from "../examples";
import type { Rule } from "../rule";
import { LOOKUP } from "./examples";

function batch(tools: readonly Json[]): Json {
  return { requests: [{ custom_id: "first", params: example(tools) }] };
}

export const unsupportedEndpoint: Rule = {
  id: "unsupported-endpoint",
  severity: "error",
  scope: "request",
  docs: {
    summary: "A tool is sent to an endpoint that does not take it.",
    details:
      "The wait tool fails in a batch, and the SDK's tool runner does not support it. Token counting is reported to refuse web search, web fetch, code execution and tool search, which is a warning as the SDK's types allow them.",
    bad: batch([LOOKUP, builtin("wait_20261101", "wait")]),
    good: batch([LOOKUP]),
  },
  check(context) {
    const { request, catalog, report } = context;
    const { endpoint } = request;
    for (const { at, when } of endpoint === "batch" || endpoint === "runner" ? toolsOf(context, "wait") : []) {
      report({
        at,
        when,
        severity: endpoint === "batch" ? "error" : "warning",
        message:
          endpoint === "batch"
            ? "A batch does not take the wait tool, so this request will end as `errored`. Send it on its own, or leave the tool out."
            : "The SDK's tool runner does not support the wait tool. Write the loop yourself, or leave the tool out.",
        url: catalog.url("async"),
      });
    }
    if (endpoint !== "count_tokens") return;
    const { families } = catalog.constraints.uncountableTools;
    const [tool, ...others] = request.tools.filter(({ spec }) => spec && families.includes(spec.family));
    if (!tool?.spec) return;
    report({
      at: tool.at,
      when: tool.when,
      severity: "warning",
      message: `Token counting is reported to refuse server tools such as ${code(tool.spec.type)}. Leave them out of the request that counts.`,
      url: catalog.url("token-counting"),
      related: [
        { at: request.at, message: "Counts tokens" },
        ...others.map(({ at }) => ({ at, message: "Another server tool" })),
      ],
    });
  },
};
