import { describe, expect, test } from "vitest";
import { builtinCatalog } from "../../../server/src/catalog";
import { deferralOf } from "../../../server/src/requests/deferral";
import { analyse, json } from "../../support/check";
import {
  afterFix,
  builtin,
  DEFERRED_LOOKUP,
  found,
  INLINE,
  LOOKUP,
  MARKER,
  MCP_REQUEST,
  MCP_TOOLS,
  request,
  TOOL_SEARCH,
  tool,
} from "./support";

const DEFER = { defer_loading: true };
const computer = (configs, fields = {}) => builtin("computer_toolset_20260801", null, { configs, ...fields });
const everyMember = (config) =>
  Object.fromEntries(builtinCatalog.tool("computer_toolset_20260801").toolset.members.map((name) => [name, config]));

test.each([
  ["loaded", LOOKUP],
  ["deferred", DEFERRED_LOOKUP],
  ["loaded", MCP_TOOLS],
  ["deferred", { ...MCP_TOOLS, default_config: DEFER }],
  ["mixed", { ...MCP_TOOLS, default_config: DEFER, configs: { list: { defer_loading: false } } }],
  ["deferred", { ...MCP_TOOLS, default_config: { enabled: false }, configs: { list: { enabled: true, ...DEFER } } }],
  ["deferred", computer({ ...everyMember(DEFER), zoom: { enabled: false } })],
  ["mixed", computer({ zoom: DEFER })],
  ["unknown", tool("vague", { defer_loading: "yes" })],
])("deferralOf gives %s (%#)", (expected, entry) => {
  expect(deferralOf(analyse("json", json(request([entry]))).analysis.requests[0].tools[0])).toBe(expected);
});

describe("what stays loaded", () => {
  test("one tool must, and a search tool mends it", () => {
    expect(found(request([DEFERRED_LOOKUP]))).toEqual(['error invalid-deferral: "defer_loading"']);
    expect(afterFix(request([DEFERRED_LOOKUP]), "bm25").tools).toEqual([DEFERRED_LOOKUP, TOOL_SEARCH]);
  });

  test("a header out of sight may allow it, and a bare list may be one part of the tools", () => {
    expect(found(request([DEFERRED_LOOKUP], { betas: undefined }))).toEqual([
      'warning invalid-deferral: "defer_loading"',
    ]);
    expect(found(request([DEFERRED_LOOKUP], { betas: [INLINE] }))).toEqual([]);
    expect(found([DEFERRED_LOOKUP])).toEqual([]);
  });

  test("the search tool must", () => {
    const search = { ...TOOL_SEARCH, ...DEFER };
    expect(found(request([search, DEFERRED_LOOKUP]))).toEqual(['error invalid-deferral: "defer_loading"']);
    expect(found(request([search, tool("greet")]))).toEqual(['warning invalid-deferral: "defer_loading"']);
    expect(afterFix(request([search, DEFERRED_LOOKUP])).tools[0]).toEqual(TOOL_SEARCH);
  });

  test("10,000 deferred tools are the limit", () => {
    const many = (length) => request([TOOL_SEARCH, ...Array.from({ length }, (_, index) => tool(`t${index}`, DEFER))]);
    expect(found(many(10_000))).toEqual([]);
    expect(found(many(10_001))).toEqual(['error invalid-deferral: "defer_loading"']);
  }, 30_000);

  test("tools that nothing can find get one note", () => {
    const hidden = [DEFERRED_LOOKUP, tool("refund", DEFER)];
    expect(found(request([tool("greet"), ...hidden]))).toEqual(['information hidden-tool: "defer_loading"']);
    expect(found(request([tool("greet"), computer(everyMember(DEFER))]))).toEqual([
      'information hidden-tool: "computer_toolset_20260801"',
    ]);
    expect(found(request([tool("search_tools"), ...hidden]))).toEqual([]);
  });
});

describe("a marker on a deferred tool", () => {
  const marked = { ...DEFERRED_LOOKUP, cache_control: { ...MARKER, ttl: "1h" } };

  test("moves to the last loaded one", () => {
    const body = request([TOOL_SEARCH, tool("greet"), marked]);
    expect(found(body)).toEqual(['error invalid-cache-marker: "cache_control"']);
    expect(afterFix(body).tools).toEqual([
      TOOL_SEARCH,
      tool("greet", { cache_control: marked.cache_control }),
      DEFERRED_LOOKUP,
    ]);
  });

  test("goes where that one has its own", () => {
    const search = { ...TOOL_SEARCH, cache_control: marked.cache_control };
    expect(afterFix(request([search, marked])).tools).toEqual([search, DEFERRED_LOOKUP]);
  });

  test("is a warning on a toolset", () => {
    const toolset = computer(everyMember(DEFER), { cache_control: MARKER });
    expect(found(request([TOOL_SEARCH, toolset]))).toEqual(['warning invalid-cache-marker: "cache_control"']);
  });
});

describe("toolset configs", () => {
  test("an unknown member or key", () => {
    expect(found(request([computer({ navigate: { enabled: false } })]))).toEqual([
      'error invalid-toolset-config: "navigate"',
    ]);
    expect(afterFix(request([computer({ leftClick: { enabled: false } })])).tools[0].configs).toEqual({
      left_click: { enabled: false },
    });
    expect(afterFix(request([computer({ zoom: { enable: false } })])).tools[0].configs).toEqual({
      zoom: { enabled: false },
    });
    const mcp = request([{ ...MCP_TOOLS, default_config: { strict: true } }], MCP_REQUEST);
    expect(found(mcp)).toEqual(['error invalid-toolset-config: "strict"']);
    expect(afterFix(mcp).tools[0].default_config).toEqual({});
  });

  test("every member off", () => {
    const body = request([LOOKUP, computer(everyMember({ enabled: false }))]);
    expect(found(body)).toEqual(['error invalid-toolset-config: "configs"']);
    expect(afterFix(body).tools).toEqual([LOOKUP]);
  });

  test("some members deferred", () => {
    const body = request([TOOL_SEARCH, computer({ zoom: DEFER, key: {} })]);
    expect(found(body)).toEqual(['error invalid-toolset-config: "configs"']);
    expect(afterFix(body, "every").tools[1].configs).toEqual(everyMember(DEFER));
    expect(afterFix(body, "no member").tools[1].configs).toEqual({ key: {} });
  });

  test("an MCP name is checked against a pinned list", () => {
    const tools = [{ name: "delete_ticket", input_schema: { type: "object" } }];
    const body = request([{ ...MCP_TOOLS, tools, configs: { delete_tickets: { enabled: false } } }], {
      ...MCP_REQUEST,
      betas: ["mcp-client-2026-09-15"],
    });
    expect(found(body)).toEqual(['warning invalid-toolset-config: "delete_tickets"']);
    expect(afterFix(body).tools[0].configs).toEqual({ delete_ticket: { enabled: false } });
  });
});
