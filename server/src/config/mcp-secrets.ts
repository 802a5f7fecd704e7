/** Keeps what may be a secret in an MCP configuration out of all that is shown. */
import type { Connection } from "./mcp-servers";

const MASK = "***";
/** Hiding shorter values, such as `true` or `8080`, would only garble the text. */
const MIN_LENGTH = 6;

const SECRET_OPTION = /key|token|secret|pass|auth|credential|header/i;
/** A long run of letters and digits, which is how keys are written. */
const KEY_LIKE = /(?=[A-Za-z]*\d)(?=\d*[A-Za-z])[A-Za-z\d]{16,}/;

/** Every value of `env` and `headers`, and the parts of arguments and addresses in which keys are passed. */
export function secretsOf(connection: Connection): string[] {
  const values =
    connection.transport === "stdio"
      ? [...Object.values(connection.env), ...connection.args.flatMap(secretsOfArgument)]
      : [...Object.values(connection.headers), ...secretsOfUrl(connection.url)];
  // A server may repeat only the token of `Bearer TOKEN`, or the password of a database's address.
  return values.flatMap((value) => [value, value.split(" ").at(-1) ?? "", ...secretsOfUrl(value)]);
}

/** Masks each secret, also where a message has cut it short. */
export function redactor(secrets: readonly string[]): (text: string) => string {
  const longestFirst = [...new Set(secrets)]
    .filter(({ length }) => length >= MIN_LENGTH)
    .sort((one, other) => other.length - one.length);
  return (text) =>
    longestFirst
      .reduce((masked, secret) => masked.replaceAll(secret, MASK), text)
      .replace(/[^…]*(?=…)/g, (beforeCut) => longestFirst.reduce(maskedEnd, beforeCut));
}

/** What will be started or contacted, on one line. */
export function describeConnection(connection: Connection): string {
  // The name of a variable is no secret.
  const hide = redactor(secretsOf(connection).filter((secret) => !/^\$\{[\w:-]+\}$/.test(secret)));
  if (connection.transport !== "stdio") return `contact ${hide(connection.url)}`;
  const { command, args, env, envFile, cwd } = connection;
  const words = [command, ...args].map(hide).map((word) => (/^[^\s"]+$/.test(word) ? word : JSON.stringify(word)));
  const settings = [...Object.keys(env), ...(envFile ? [`the variables of ${envFile}`] : [])];
  return `run ${words.join(" ")}${cwd ? ` in ${cwd}` : ""}${settings.length > 0 ? `, with ${settings.join(", ")}` : ""}`;
}

function maskedEnd(text: string, secret: string): string {
  for (let length = Math.min(secret.length, text.length); length >= MIN_LENGTH; length--) {
    if (text.endsWith(secret.slice(0, length))) return text.slice(0, -length) + MASK;
  }
  return text;
}

function secretsOfArgument(argument: string, index: number, all: readonly string[]): string[] {
  const [, option = all[index - 1]?.match(/^-[\w-]+$/)?.[0] ?? "", value = ""] =
    /^(?:([\w-]+)=)?(.*)$/s.exec(argument) ?? [];
  const isSecret = SECRET_OPTION.test(option) && !value.startsWith("-");
  return isSecret ? [value] : [...secretsOfUrl(value), ...keysIn(value)];
}

function secretsOfUrl(text: string): string[] {
  const [, credentials = "", path = "", query = ""] = /:\/\/(?:([^/]*)@)?[^/?]*([^?]*)(.*)/s.exec(text) ?? [];
  const parameters = query.split(/[?&]/).map((parameter) => parameter.replace(/^[^=]*=/, ""));
  return [credentials, credentials.replace(/^[^:]*:/, ""), ...keysIn(path), ...parameters].filter(Boolean);
}

function keysIn(text: string): string[] {
  return text.split(/[^\w-]/).filter((word) => KEY_LIKE.test(word.replace(/[-_]/g, "")));
}
