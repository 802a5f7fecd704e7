import { headerLayer } from "../../requests/betas";
import { get, textOf } from "../../values/read";
import type { Value } from "../../values/value";
import { isWithin } from "../../values/version";
import type { Chain, CodeEnvironment } from "../recognizer";
import type { Client } from "./client";

/** The version that a header of the call or the client names, or else the current one if the project's SDK release sends it. */
export function sdkApiVersion(
  { module = "" }: Chain,
  { at, defaultHeaders }: Client,
  params: Value,
  { catalog, versionOf }: CodeEnvironment,
): string | undefined {
  const named = headerLayer(get(params, "extra_headers")).version ?? defaultHeaders.version;
  if (named || !at || defaultHeaders.open) return textOf(named);
  const { current, sentBy } = catalog.constraints.apiVersion;
  const sdk = sentBy.find((one) => module === one.module);
  return sdk && isWithin(versionOf(sdk.module, at.file), sdk.releases) ? current : undefined;
}
