import { describe, expect, test } from "vitest";
import { analyse, fixed, fixesOf } from "../support/check";
import { ADVISOR, ADVISOR_BETA, ADVISOR_HEADER, FILTERING, OTHER_BETA, OTHER_HEADER, twins } from "./support";

const TS = `model: SONNET, tools: [${ADVISOR}]`;
const PY = `model=SONNET, tools=[${ADVISOR}]`;
const OWN_TS = `const own = new Anthropic({ defaultHeaders: ${ADVISOR_HEADER} });`;
const OWN_PY = `own = anthropic.Anthropic(default_headers=${ADVISOR_HEADER})`;

describe("how the SDKs combine beta headers", () => {
  twins("error missing-beta", {
    "only the beta call sends `betas`": {
      ts: `client.«beta.¦»messages.create({ ${TS}, betas: ["${ADVISOR_BETA}"] });`,
      py: `client.«beta.¦»messages.create(${PY}, betas=["${ADVISOR_BETA}"])`,
    },
    "the client's header reaches a plain call": {
      ts: `${OWN_TS} «own¦client».messages.create({ ${TS} });`,
      py: `${OWN_PY}\n«own¦client».messages.create(${PY})`,
    },
    "the client's header reaches a beta call": {
      ts: `${OWN_TS} «own¦client».beta.messages.create({ ${TS} });`,
      py: `${OWN_PY}\n«own¦client».beta.messages.create(${PY})`,
    },
    "the call's header replaces the client's": {
      ts: `${OWN_TS} own.messages.create({ ${TS} }, { headers: «{ "x-trace": "1" }¦${OTHER_HEADER}» });`,
      py: `${OWN_PY}\nown.messages.create(${PY}, extra_headers=«{"x-trace": "1"}¦${OTHER_HEADER}»)`,
    },
    "`betas` replaces the client's header": {
      ts: `${OWN_TS} own.beta.messages.create({ ${TS}«¦, betas: ["${OTHER_BETA}"]» });`,
      py: `${OWN_PY}\nown.beta.messages.create(${PY}«¦, betas=["${OTHER_BETA}"]»)`,
    },
    "even when it is empty": {
      ts: `${OWN_TS} own.beta.messages.create({ ${TS}, betas: «undefined¦[]» });`,
      py: `${OWN_PY}\nown.beta.messages.create(${PY}, betas=«anthropic.omit¦[]»)`,
    },
    "the call's header replaces `betas`": {
      ts: `${OWN_TS} own.beta.messages.create({ ${TS}, betas: ["${ADVISOR_BETA}"] }«¦, { headers: ${OTHER_HEADER} }»);`,
      py: `${OWN_PY}\nown.beta.messages.create(${PY}, betas=["${ADVISOR_BETA}"]«¦, extra_headers=${OTHER_HEADER}»)`,
    },
    ...Object.fromEntries(
      ["parse", "countTokens", "toolRunner"].map((method) => [
        `${method} loses the client's header`,
        { ts: `${OWN_TS} own.beta.messages.${method}({ ${TS}«, betas: ["${ADVISOR_BETA}"]¦» });` },
      ]),
    ),
    "new default headers replace the old": {
      ts: `${OWN_TS} own.withOptions({ «timeout: 5¦defaultHeaders: { "x-trace": "1" }» }).messages.create({ ${TS} });`,
      py: `${OWN_PY}\nown.with_options(default_headers=«{"x-trace": "1"}¦${OTHER_HEADER}»).messages.create(${PY})`,
    },
    "a header is a list with commas, in any case": {
      ts: `client.messages.create({ ${TS} }, { headers: { "Anthropic-Beta": ["${OTHER_BETA}"«, "${ADVISOR_BETA}"¦»].join(",") } });`,
      py: `client.messages.create(${PY}, extra_headers={"ANTHROPIC-BETA": "${OTHER_BETA}«, ${ADVISOR_BETA}¦»"})`,
    },
    "a client out of sight cannot make up for a closed list": {
      ts: `getClient().beta.messages.create({ ${TS}, betas: ["«${ADVISOR_BETA}¦${OTHER_BETA}»"] });`,
      py: `get_client().beta.messages.create(${PY}, betas=["«${ADVISOR_BETA}¦${OTHER_BETA}»"])`,
    },
  });

  const sdk = 'import Anthropic from "@anthropic-ai/sdk";\nconst SONNET = "claude-sonnet-4-6";\n';
  test("a fix extends the highest layer that is there", () => {
    const call = `new Anthropic().beta.messages.create({ ${TS}, betas: [] }, { headers: ${OTHER_HEADER} });`;
    expect(fixed("ts", sdk + call)).toContain(
      `betas: [] }, { headers: { "anthropic-beta": "${OTHER_BETA},${ADVISOR_BETA}" } }`,
    );
  });

  test("a fix that adds `betas` carries the client's header along", () => {
    const call = `new Anthropic({ defaultHeaders: ${OTHER_HEADER} }).beta.messages.create({ ${TS} });`;
    expect(fixed("ts", sdk + call, { title: "to `betas`" })).toContain(`betas: ["${OTHER_BETA}", "${ADVISOR_BETA}"]`);
  });

  test("a fix is unsafe where the client is out of sight", () => {
    const caveatOf = (client) => fixesOf("ts", `${sdk}${client}.beta.messages.create({ ${TS} });`)[0].caveat;
    expect(caveatOf("getClient()")).toContain("built elsewhere");
    expect(caveatOf("new Anthropic()")).toBeUndefined();
  });

  test("Python's plain call fails on `betas`, needed or not", () => {
    const call = `import anthropic\nanthropic.Anthropic().messages.create(model="claude-opus-5", betas=["${OTHER_BETA}"])`;
    expect(analyse("py", call).analysis.findings).toMatchObject([
      { severity: "error", message: expect.stringContaining("TypeError") },
    ]);
  });

  test("a beta that is replaced is pointed out", () => {
    const { analysis } = analyse("ts", `${sdk}${OWN_TS} own.beta.messages.create({ ${TS}, betas: [] });`);
    expect(analysis.findings[0].related.map(({ message }) => message)).toEqual(["Replaced, so not sent"]);
  });
});

describe("headers from elsewhere", () => {
  twins("error missing-beta", {
    "a transport of its own": {
      ts: `new Anthropic({ «fetch: traced¦maxRetries: 1» }).beta.messages.create({ ${TS}, betas: [] });`,
      py: `anthropic.Anthropic(«http_client=traced¦max_retries=1»).beta.messages.create(${PY}, betas=[])`,
    },
    middleware: { ts: `new Anthropic({ «middleware: [addBetas]¦» }).messages.create({ ${TS} });` },
    "a patched method": {
      ts: `«client.messages.create = withBetas(client.messages.create);¦» client.messages.create({ ${TS} });`,
      py: `«setattr(client.messages, "create", with_betas(client.messages.create))¦»\nclient.messages.create(${PY})`,
    },
    "a patched class": {
      ts: `«Anthropic.Messages.prototype.create = withBetas;¦» client.messages.create({ ${TS} });`,
      py: `from anthropic.resources import Messages\n«Messages.create = with_betas(Messages.create)¦»\nclient.messages.create(${PY})`,
    },
    "headers put on the client afterwards": {
      py: `«client._custom_headers.update(${ADVISOR_HEADER})¦»\nclient.messages.create(${PY})`,
    },
    "the environment": {
      ts: `process.env.«ANTHROPIC_CUSTOM_HEADERS¦TRACE» = "anthropic-beta: ${ADVISOR_BETA}"; new Anthropic().messages.create({ ${TS} });`,
    },
    "a decorator": {
      py: `
        @with_betas
        def ask(«**extra¦»):
            return client.beta.messages.create(${PY}«, **extra¦»)`,
    },
    "request options from the caller": {
      ts: `export const ask = (options) => client.messages.create({ ${TS} }, «options¦{ signal: options.signal }»);`,
    },
  });

  twins("warning missing-beta", {
    "a client that is handed to a function": {
      ts: `
        const ask = (claude) => claude.beta.messages.create({ ${TS} });
        serve(ask, new Anthropic({ «defaultHeaders: ${ADVISOR_HEADER}¦» }));`,
      py: `
        def ask(claude):
            return claude.beta.messages.create(${PY})
        serve(ask, anthropic.Anthropic(«default_headers=${ADVISOR_HEADER}¦»))`,
    },
    "a client that is built on first use": {
      py: `
        class Agent:
            claude = None
            def connect(self):
                self.claude = anthropic.Anthropic(«default_headers=${ADVISOR_HEADER}¦»)
            def ask(self):
                return self.claude.beta.messages.create(${PY})`,
    },
    "a client inside a tracing wrapper": {
      ts: `traced(new Anthropic({ «defaultHeaders: ${ADVISOR_HEADER}¦» })).messages.create({ ${TS} });`,
      py: `traced(anthropic.Anthropic(«default_headers=${ADVISOR_HEADER}¦»)).messages.create(${PY})`,
    },
  });
});

describe("identity", () => {
  twins("error missing-beta", {
    "options spread into the client": {
      ts: `const options = { «defaultHeaders: ${ADVISOR_HEADER}¦» }; new Anthropic({ apiKey, ...options }).messages.create({ ${TS} });`,
      py: `options = dict(«default_headers=${ADVISOR_HEADER}¦timeout=5»)\nanthropic.Anthropic(**options).messages.create(${PY})`,
    },
    "a destructured resource": {
      ts: `const { messages } = client«.beta¦»; messages.create({ ${TS}, betas: ["${ADVISOR_BETA}"] });`,
      py: `create = client.«beta.¦»messages.create\ncreate(${PY}, betas=["${ADVISOR_BETA}"])`,
    },
    "a resource picked at run time": {
      ts: `(advise ? client.«beta.¦»messages : client.messages).create({ model: SONNET, ...(advise && { tools: [${ADVISOR}], betas: ["${ADVISOR_BETA}"] }) });`,
      py: `
        extra = {"tools": [${ADVISOR}], "betas": ["${ADVISOR_BETA}"]} if advise else {}
        api = client«.beta¦» if advise else client
        api.messages.create(model=SONNET, **extra)`,
    },
  });

  twins("error unsupported-model", {
    "a client pointed elsewhere afterwards": {
      ts: `«client.baseURL = "https://gateway.test";¦» client.messages.create({ model: HAIKU, tools: [${FILTERING}] });`,
      py: `«client.base_url = "https://gateway.test"¦»\nclient.messages.create(model=HAIKU, tools=[${FILTERING}])`,
    },
  });
});
