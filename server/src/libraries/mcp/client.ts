/** The official MCP clients, whose tools applications pass on to Claude. */
import { impliedObject, unknown } from "../../values/value";
import { CALL, type CallRecognizer } from "../recognizer";
import { isMcpModule } from "./packages";

export const mcpClient: CallRecognizer = (chains) => {
  const listsTools = chains.every(
    ({ module, names }) => isMcpModule(module) && names.join() === ["Client", CALL, "listTools"].join(),
  );
  return listsTools ? ({ at }) => impliedObject(at, { tools: unknown(at) }, true) : undefined;
};
