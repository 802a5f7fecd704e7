/** The options that code gives to Converse, the AI SDK or LangChain, which a request's body leaves out. */
import type { Analysis } from "../../analysis/analyze";
import { moduleLoader } from "../../analysis/imports";
import type { Project } from "../../analysis/project";
import type { Library } from "../../evaluate/machine";
import { evaluateFile } from "../../evaluate/run";
import { chainsOf, lastName } from "../../libraries/recognizer";
import type { Request } from "../../requests/request";
import { programOf } from "../../syntax/code";
import { addTo } from "../../values/group";
import { spanKey } from "../../values/source";
import type { Value } from "../../values/value";

const TAKES_OPTIONS = /^(?:converse|generate|stream|a?invoke|bind|with|ChatAnthropic$)|Agent$/i;

/** The file is evaluated once more, when the first of its requests needs that. */
export function callOptionsIn(project: Project, { source }: Analysis): (request: Request) => Value[] {
  let byCall: ReadonlyMap<string, Value[]> | undefined;
  return ({ via, endpoint, at, platformAt = at }) => {
    if (via !== "ai-sdk" && via !== "langchain" && endpoint !== "converse") return [];
    if (!byCall) {
      const parsed = project.parsers.parse(source);
      const entry = { file: parsed.file, program: programOf(parsed) };
      byCall = evaluateFile(entry, moduleLoader(project, new Set()), createRecorder).library.byCall;
    }
    // LangChain takes some options where the model is made, which is also what shows the platform.
    return (via === "langchain" ? [at, platformAt] : [at]).flatMap((call) => byCall?.get(spanKey(call)) ?? []);
  };
}

function createRecorder(): Library & { readonly byCall: Map<string, Value[]> } {
  const byCall = new Map<string, Value[]>();
  const record: ReturnType<Library["handlerFor"]> = ({ at, args, keywords }) => {
    for (const options of [keywords, args.items.at(-1)?.value]) if (options) addTo(byCall, spanKey(at), options);
    return undefined;
  };
  return {
    byCall,
    hasFound: () => byCall.size > 0,
    isOmitted: () => false,
    instanceOf: () => undefined,
    handlerFor: (callee) =>
      chainsOf(callee).some((chain) => TAKES_OPTIONS.test(lastName(chain))) ? record : undefined,
  };
}
