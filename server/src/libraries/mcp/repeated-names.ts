/** Finds the tools that one run of the code registers on a server under the same name. */
import type { Call } from "../../evaluate/library";
import { addTo } from "../../values/group";
import { type Guard, together } from "../../values/guard";
import { getOrCompute } from "../../values/memo";
import type { StringValue, Value } from "../../values/value";

interface Registration {
  readonly name: StringValue;
  readonly call: Call;
}

export interface Repeat {
  readonly earlier: StringValue;
  readonly later: StringValue;
  readonly when: Guard;
}

const byServer = new WeakMap<Value, Map<string, Registration[]>>();

/** Notes a registration. Two functions that nothing is seen to call may be alternatives, so they never clash. */
export function registerName(server: Value, name: Value, call: Call): Repeat | undefined {
  if (name.kind !== "string" || call.muted) return undefined;
  const byName = getOrCompute(byServer, server, () => new Map());
  const rivals = byName.get(name.value) ?? [];
  const rival = rivals.find(
    (other) =>
      other.call.activation === call.activation &&
      other.name.at.start !== name.at.start &&
      together(other.call.path, call.path),
  );
  addTo(byName, name.value, { name, call });
  const when = rival && together(rival.call.path, call.path);
  return when && { earlier: rival.name, later: name, when };
}

/** For a call that takes a tool off the server. */
export function forgetNames(server: Value): undefined {
  byServer.delete(server);
}
