import { describe } from "vitest";
import {
  ADVISOR,
  ADVISOR_BETA,
  ADVISOR_HEADER,
  BASIC,
  EDITOR,
  FILTERING,
  LOOKUP,
  MESSAGES_URL,
  MISNAMED,
  OTHER_BETA,
  twins,
} from "./support";

const URL = `"${MESSAGES_URL}"`;
const body = (model, tools) => `{ "model": ${model}, "max_tokens": 9, "messages": [], "tools": [${tools}] }`;
const ADVISED = body("SONNET", ADVISOR);
const HEADERS = `{ "x-api-key": key«, "anthropic-beta": "${ADVISOR_BETA}"¦» }`;

describe("headers of plain HTTP", () => {
  twins("error missing-beta", {
    "the usual call": {
      ts: `await fetch(${URL}, { method: "POST", headers: ${HEADERS}, body: JSON.stringify(${ADVISED}) });`,
      py: `import requests\nrequests.post(${URL}, headers=${HEADERS}, json=${ADVISED})`,
    },
    "other libraries": {
      ts: `import axios from "axios"; axios.post(${URL}, ${ADVISED}, { headers: ${HEADERS} });`,
      py: `import httpx\nhttpx.stream("POST", ${URL}, headers=${HEADERS}, content=json.dumps(${ADVISED}).encode())`,
    },
    "one object of options": {
      ts: `import axios from "axios"; axios({ method: "post", url: ${URL}, data: ${ADVISED}, headers: ${HEADERS} });`,
      py: `import requests\nrequests.request(method="POST", url=${URL}, data=json.dumps(${ADVISED}), headers=${HEADERS})`,
    },
    "the standard library": {
      ts: `fetch(new Request(${URL}, { method: "POST", headers: new Headers(${HEADERS}), body: JSON.stringify(${ADVISED}) }));`,
      py: `import urllib.request\nurllib.request.urlopen(urllib.request.Request(${URL}, data=json.dumps(${ADVISED}).encode("utf-8"), headers=${HEADERS}))`,
    },
    "a header added to a request afterwards": {
      py: `
        from urllib.request import Request, urlopen
        request = Request(${URL}, json.dumps(${ADVISED}).encode(), headers={"x-api-key": key})
        «request.add_header("anthropic-beta", "${ADVISOR_BETA}")¦»
        urlopen(request)`,
    },
    "a URL in parts": {
      ts: `const BASE = "https://api.anthropic.com"; fetch(\`\${BASE}/v1/messages\`, { headers: ${HEADERS}, body: JSON.stringify(${ADVISED}) });`,
      py: `import requests\nBASE = "https://api.anthropic.com/v1"\nrequests.post(BASE + "/messages", headers=${HEADERS}, json=${ADVISED})`,
    },
    "a body in a string": {
      ts: `fetch(${URL}, { headers: ${HEADERS}, body: \`${body('"${SONNET}"', ADVISOR)}\` });`,
      py: `import requests\nrequests.post(${URL}, headers=${HEADERS}, data='''${body('"claude-sonnet-4-6"', ADVISOR)}''')`,
    },
    "a spread that we cannot read": {
      ts: `fetch(${URL}, { headers: { "anthropic-beta": "${OTHER_BETA}", «...auth¦» }, body: JSON.stringify(${ADVISED}) });`,
      py: `import requests\nrequests.post(${URL}, headers={«**auth, ¦**auth, "anthropic-beta": "${OTHER_BETA}"»}, json=${ADVISED})`,
    },
    "a header set afterwards": {
      ts: `const headers = new Headers({ "x-api-key": key }); «headers.set("anthropic-beta", "${ADVISOR_BETA}");¦» fetch(${URL}, { headers, body: JSON.stringify(${ADVISED}) });`,
      py: `import requests\nheaders = {"x-api-key": key}\n«headers["anthropic-beta"] = "${ADVISOR_BETA}"¦»\nrequests.post(${URL}, headers=headers, json=${ADVISED})`,
    },
    "a session or an instance": {
      ts: `import axios from "axios"; «axios.create(options)¦axios».post(${URL}, ${ADVISED});`,
      py: `import requests\nsession = requests.Session()\nsession.headers.update(${ADVISOR_HEADER})\n«session¦requests».post(${URL}, json=${ADVISED})`,
    },
    "an interceptor or an auth hook": {
      ts: `import axios from "axios"; «axios.interceptors.request.use(addBetas);¦» axios.post(${URL}, ${ADVISED});`,
      py: `import httpx\nhttpx.post(${URL}, json=${ADVISED}«, auth=signer¦»)`,
    },
    "a route of the application's own": {
      ts: `fetch(«"/api/claude"¦${URL}», { body: JSON.stringify(${ADVISED}) });`,
    },
    "`betas` in a raw body is no header": {
      ts: `fetch(${URL}, { headers: ${HEADERS}, body: JSON.stringify({ ...${ADVISED}«¦, betas: ["${ADVISOR_BETA}"]» }) });`,
    },
    "a configurable host with Anthropic's as its default": {
      ts: `const host = «process.env.HOST ?? ¦»"https://api.anthropic.com"; fetch(host + "/v1/messages", { body: JSON.stringify(${ADVISED}) });`,
    },
  });
});

describe("bodies of plain HTTP", () => {
  const searching = body("«SONNET¦HAIKU»", FILTERING);
  twins("error unsupported-model", {
    "known by its shape": {
      ts: `fetch(url, { method: "POST", body: JSON.stringify(${searching}, null, 2) });`,
      py: `async with aiohttp.ClientSession() as session, session.post(url, json=${searching}) as answer:\n    pass`,
    },
    "written to a socket": {
      ts: `const request = https.request(options); request.end(JSON.stringify(${searching}));`,
      py: `connection.request("POST", "/v1/messages", json.dumps(${searching}), headers)`,
    },
    "an instance's base URL": {
      ts: `import axios from "axios"; axios.create({ baseURL: "https://«gateway.test¦api.anthropic.com»" }).post("/v1/messages", ${body("HAIKU", FILTERING)});`,
      py: `import httpx\nwith httpx.Client(base_url="https://«gateway.test¦api.anthropic.com»") as http:\n    http.post("/v1/messages", json=${body("HAIKU", FILTERING)})`,
    },
    "a gateway as the default host": {
      ts: `const url = process.env.URL ?? "https://«gateway.test¦api.anthropic.com»/v1/messages"; fetch(url, { body: JSON.stringify(${body("HAIKU", FILTERING)}) });`,
    },
    "a replacer": { ts: `fetch(${URL}, { body: JSON.stringify(${body("HAIKU", FILTERING)}«, adapt¦») });` },
  });

  twins("error foreign-tool-format", {
    "a route of the application's own may convert its tools": {
      ts: `fetch(«"/api/chat"¦${URL}», { body: JSON.stringify(${body("SONNET", '{ name: "lookup", description: "Finds an order.", inputSchema: { type: "object" } }')}) });`,
      py: `import requests\nrequests.post(«f"{backend}/chat"¦${URL}», json=${body("SONNET", '{"name": "lookup", "description": "Finds an order.", "parameters": {"type": "object"}}')})`,
    },
    "Anthropic's headers show where an unknown URL leads": {
      ts: `fetch(url, { headers: { «authorization: key¦"anthropic-version": "2023-06-01"» }, body: JSON.stringify(${body("SONNET", '{ type: "function", function: { name: "lookup", description: "Finds an order.", parameters: { type: "object" } } }')}) });`,
    },
  });
});

describe("gateways and LiteLLM", () => {
  const tools = `[${ADVISOR}, ${FILTERING}, «${EDITOR}¦${MISNAMED}»]`;
  const openAiTool = '{ "type": "function", "function": { "name": "lookup" } }';
  twins("error wrong-tool-name", {
    "a base URL leaves the checks of an entry": {
      ts: `new Anthropic({ baseURL: "https://gateway.test" }).messages.create({ model: HAIKU, tools: ${tools} });`,
      py: `anthropic.Anthropic(base_url=os.getenv("GATEWAY", "https://gateway.test")).messages.create(model=HAIKU, tools=${tools})`,
    },
    "one from the environment": {
      ts: `process.env.ANTHROPIC_BASE_URL = "https://gateway.test"; new Anthropic().messages.create({ model: HAIKU, tools: ${tools} });`,
      py: `os.environ.setdefault("ANTHROPIC_BASE_URL", "https://gateway.test")\nanthropic.Anthropic().messages.create(model=HAIKU, tools=${tools})`,
    },
    "a gateway's client handed to a function": {
      ts: `const ask = (claude) => claude.messages.create({ model: HAIKU, tools: ${tools} }); serve(ask, new Anthropic({ baseURL: "https://gateway.test" }));`,
    },
    "a gateway's spelling": { ts: `client.messages.create({ model: "anthropic/claude-haiku-4.5", tools: ${tools} });` },
    "a dotted id, for a client out of sight": {
      py: `pick_client().messages.create(model="claude-opus-4.7", tools=${tools})`,
    },
    "another vendor's model": { py: `client.messages.create(model="kimi-k2", tools=${tools})` },
    "another host": {
      ts: `fetch("https://gateway.test/v1/messages", { body: JSON.stringify({ model: HAIKU, messages, tools: ${tools} }) });`,
    },
    LiteLLM: {
      py: `import litellm\nlitellm.completion(model="anthropic/claude-haiku-4-5", messages=log, tools=[${openAiTool}, *${tools}])`,
    },
    "LiteLLM's Messages route": {
      py: `import litellm\nlitellm.anthropic.messages.create(model=SONNET, max_tokens=9, tools=[${openAiTool}, *${tools}])`,
    },
  });

  twins("error unsupported-model", {
    "Anthropic's own base URL is no gateway": {
      ts: `new Anthropic({ baseURL: "https://«gateway.test¦api.anthropic.com»" }).messages.create({ model: HAIKU, tools: [${FILTERING}] });`,
    },
    "a key that may be left out is no base URL": {
      ts: `new Anthropic(«{ baseURL: "https://gateway.test" }¦key ? { apiKey: key } : {}»).messages.create({ model: HAIKU, tools: [${FILTERING}] });`,
    },
  });

  const search = `«${BASIC}¦${FILTERING}»`;
  const free = {
    "a base URL that is optional or read at run time": {
      ts: `new Anthropic({ baseURL: process.env.PROXY }).messages.create({ model: HAIKU, tools: [${search}] });`,
      py: `anthropic.Anthropic(base_url=os.getenv("PROXY") or None).messages.create(model=HAIKU, tools=[${search}])`,
    },
    "options that may hold one": {
      ts: `new Anthropic(options).messages.create({ model: HAIKU, tools: [${search}] });`,
    },
    "one that is put into the environment": {
      py: `os.environ["ANTHROPIC_BASE_URL"] = proxy\nanthropic.Anthropic().messages.create(model=HAIKU, tools=[${search}])`,
    },
  };
  describe("on an undeclared platform", () => twins("warning unsupported-model", free));
  describe("on a declared platform", () => twins("error unsupported-model", free, { platforms: ["claude_api"] }));

  twins("error foreign-tool-format", {
    "OpenAI's client pointed at Claude": {
      ts: `import OpenAI from "openai"; «new OpenAI({ baseURL }).chat.completions¦client.messages».create({ model: SONNET, max_tokens: 9, messages, tools: [${openAiTool.replace("}", ', "parameters": { "type": "object" } }')}] });`,
    },
  });
});

describe("curl", () => {
  const json = (model = "claude-sonnet-4-6", tool = ADVISOR) => body(`"${model}"`, tool);
  const header = `«-H "anthropic-beta: ${ADVISOR_BETA}"¦»`;
  const curl = `curl -sS ${MESSAGES_URL} -H "x-api-key: $KEY"`;
  twins("error missing-beta", {
    "a body in single quotes": { sh: `${curl} ${header} \\\n  -d '${json()}'` },
    "a body in double quotes": {
      sh: `MODEL=claude-sonnet-4-6\n${curl} ${header} --data "${json("$MODEL").replaceAll('"', '\\"')}"`,
    },
    "a variable between quotes": { sh: `${curl} ${header} --data-raw '${json(`'"$MODEL"'`)}'` },
    "a here-document": { sh: `${curl} ${header} -d @- <<EOF\n${json("${MODEL}")}\nEOF` },
    "a quoted here-document, piped on": { sh: `${curl} ${header} --data-binary @- <<'EOF' | jq .\n${json()}\nEOF` },
    "a body in a variable": { sh: `BODY=$(cat <<EOF\n${json()}\nEOF\n)\nANSWER=$(${curl} ${header} -d "$BODY")` },
    "a body read into a variable": {
      sh: `read -r -d '' BODY <<EOF || true\n${json()}\nEOF\n${curl} ${header} -d "$BODY"`,
    },
    "a body piped in": { sh: `echo '${json()}' | ${curl} ${header} -X POST -d @-` },
    "a body printed": { sh: `BODY='${json()}'\nprintf '%s' "$BODY" | ${curl} ${header} -d @-` },
    "a here-string": { sh: `BODY='${json()}'\n${curl} ${header} --json @- <<< "$BODY"` },
    "a body joined to its flag": { sh: `${curl} ${header} -d'${json()}'` },
    "a body given to a function": {
      sh: `send() {\n  local body="$1"\n  ${curl} ${header} -d "$body"\n}\nsend '${json()}'`,
    },
    "a command before curl": { sh: `if ! timeout 30 ${curl} ${header} -d '${json()}' > answer.json; then exit 1; fi` },
    "a repeated header": { sh: `${curl} -H 'anthropic-beta: ${OTHER_BETA}' ${header} -d '${json()}'` },
    "betas in a variable": {
      sh: `BETAS="${OTHER_BETA}"\n«BETAS+=",${ADVISOR_BETA}"¦»\n${curl} --header "Anthropic-Beta: $BETAS" -d '${json()}'`,
    },
    "an array of arguments": {
      sh: `ARGS=(-H "x-api-key: $KEY")\n«[ -n "$ADVISE" ] && ARGS+=(-H "anthropic-beta: ${ADVISOR_BETA}")¦»\ncurl "\${ARGS[@]}" ${MESSAGES_URL} -d '${json()}'`,
    },
    "arguments that we cannot read": { sh: `${curl} «"$@"¦» -d '${json()}'` },
    "a file of headers": { sh: `${curl} «-H @headers.txt¦» -d '${json()}'` },
    "a header only where a variable is set": { sh: `${curl} «\${BETA:+-H "anthropic-beta: $BETA"}¦» -d '${json()}'` },
    "flags that take a value": { sh: `${curl} ${header} --retry-max-time 60 --max-redirs 2 -o "$OUT" -d '${json()}'` },
  });

  twins("error unsupported-model", {
    "a body that jq changes": {
      sh: `BODY='${json("claude-haiku-4-5", FILTERING)}'\n«BODY=$(echo "$BODY" | jq '.tools[0].allowed_callers = ["direct"]')¦»\n${curl} -d "$BODY"`,
    },
    "a body changed by substitution": {
      sh: `BODY='${json("claude-haiku-4-5", FILTERING)}'\n${curl} -d "\${BODY«/20260209/20250305¦»}"`,
    },
    "values chosen together": {
      sh: `
        case "$1" in
          fast) MODEL=claude-haiku-4-5; TOOL=web_search_«20250305¦20260209» ;;
          *) MODEL=claude-sonnet-4-6; TOOL=web_search_20260209 ;;
        esac
        ${curl} -d @- <<EOF
        ${json("$MODEL", FILTERING.replace("web_search_20260209", "$TOOL"))}
        EOF`,
    },
    "a test of a known variable": {
      sh: `
        DEEP=«yes¦$1»
        if [ "$DEEP" = yes ]; then MODEL=claude-sonnet-4-6; else MODEL=claude-haiku-4-5; fi
        ${curl} -d '${json(`'$MODEL'`, FILTERING)}'`,
    },
    "a file that is read in": {
      sh: `MODEL=claude-haiku-4-5\n«source ./settings.sh¦»\n${curl} -d '${json(`'$MODEL'`, FILTERING)}'`,
    },
    "shifted arguments": {
      sh: `send() {\n  «shift¦»\n  ${curl} -d '${json(`'$1'`, FILTERING)}'\n}\nsend claude-haiku-4-5 claude-sonnet-4-6`,
    },
  });

  twins("warning unsupported-model", {
    "a default": { sh: `MODEL="\${1:-claude-«sonnet-4-6¦haiku-4-5»}"\n${curl} -d '${json(`'"$MODEL"'`, FILTERING)}'` },
    "an assigned default": {
      sh: `: "\${MODEL:=claude-«sonnet-4-6¦haiku-4-5»}"\n${curl} -d '${json(`'"$MODEL"'`, FILTERING)}'`,
    },
  });

  twins("error unknown-tool-reference", {
    "tools in a variable that we cannot read": {
      sh: `${curl} -d @- <<EOF\n{ "model": "claude-sonnet-4-6", "max_tokens": 9, "messages": [], "tool_choice": { "type": "tool", "name": "lookups" }, "tools": [${LOOKUP}«$MORE¦»] }\nEOF`,
    },
  });

  twins(
    "error missing-field",
    {
      "keys in a variable that we cannot read": {
        sh: `${curl} -H "anthropic-beta: ${ADVISOR_BETA}" -d @- <<EOF\n${json(undefined, '{ "type": "advisor_20260301", "name": "advisor"« $MORE¦» }')}\nEOF`,
      },
    },
    { noFix: true },
  );
});
