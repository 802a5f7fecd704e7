/** The npm packages of the Model Context Protocol. */
import type { SourceFile } from "../../values/source";
import type { CodeEnvironment } from "../recognizer";

const SERVER_MODULE = /^(?:@modelcontextprotocol\/(?:sdk\/)?server\b|mcp-handler$|@vercel\/mcp-adapter$|agents\/mcp$)/;
const SDK_PACKAGES = ["@modelcontextprotocol/sdk", "@modelcontextprotocol/server"];

export function isMcpModule(module: string | undefined): boolean {
  return module?.startsWith("@modelcontextprotocol/") ?? false;
}

/** It holds the SDK's server, or hands one to the code that imports it. */
export function isServerModule(module: string): boolean {
  return SERVER_MODULE.test(module);
}

export function dependsOnSdk(file: SourceFile, environment: CodeEnvironment): boolean {
  return SDK_PACKAGES.some((name) => environment.versionOf(name, file) !== undefined);
}
