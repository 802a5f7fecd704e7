/** Notes on the requests as they are after the migration: what still fails, and what could not be judged. */
import type { Analysis } from "../../analysis/analyze";
import type { Catalog } from "../../catalog/types";
import type { Request, Tool } from "../../requests/request";
import type { Finding } from "../../rules/rule";
import { optionsOf } from "../../values/choice";
import { isSpeculative } from "../../values/guard";
import { get, textOf } from "../../values/read";
import { type Span, spanKey } from "../../values/source";
import { code } from "../../wording/words";
import { type Objection, prepareTrial, tryModel } from "../model-trial";
import { isOurDoing, namesTarget } from "./follow";
import type { Migration } from "./migration";
import { echoesAmong, findingKey, isDirect, type Survey } from "./survey";

interface Remark {
  readonly at: Span;
  readonly message: string;
}

/** What is gathered over all files, since one file's requests may settle what another leaves open. Keys are `spanKey`s. */
interface Ledger {
  /** The types and names of all declared tools. */
  readonly declared: Set<string>;
  /** The tools that a call in sight sends. */
  readonly sent: Set<string>;
  /** The places that have a to-do. */
  readonly told: Set<string>;
  /** What the target would refuse, if it is the model that is out of sight. */
  readonly doubts: (Remark & { readonly isLoose: boolean })[];
}

/** Returns the places of the declared tools' types and names, as `spanKey` gives them. */
export function* noteRemaining(migration: Migration): Generator<void, ReadonlySet<string>> {
  const ledger: Ledger = { declared: new Set(), sent: new Set(), told: new Set(), doubts: [] };
  for (const file of migration.files.values()) {
    const analysis = file.hasRequests || file.known.size > 0 ? migration.project.analyze(file.path) : undefined;
    if (!analysis) continue;
    noteFile(migration, file, analysis, ledger);
    yield;
  }
  for (const { at, message, isLoose } of ledger.doubts) {
    const place = spanKey(at);
    if (!ledger.told.has(place) && !(isLoose && ledger.sent.has(place)))
      migration.note("refusal", at, `The model is out of sight here. ${message}`);
  }
  return ledger.declared;
}

function noteFile(migration: Migration, file: Survey, analysis: Analysis, ledger: Ledger): void {
  const { requests, findings, catalog, today } = analysis;
  const { target } = migration;
  const tell = ({ at, message }: Remark): void => {
    migration.note("refusal", at, message);
    ledger.told.add(spanKey(at));
  };
  for (const finding of findings) if (isToDo(finding, file, migration)) tell(remarkOf(finding));

  const isEcho = echoesAmong(requests);
  const offered = familiesOffered(analysis, migration);
  const objectionsTo = (request: Request): Objection[] => tryModel(prepareTrial(request, catalog, today), target);
  const unseenByPlace = new Map<string, Remark>();
  for (const request of requests) {
    const { via, entries } = request;
    for (const tool of entries) record(tool, request, ledger);
    const sight = sightOf(request, catalog, migration);
    for (const note of via === "none" || isEcho(request) ? [] : unseenOf(request, sight))
      unseenByPlace.set(spanKey(note.at), note);
    // What the rules find on the target is among the findings already.
    for (const objection of sight.onTarget.length > 0 ? objectionsTo(request) : []) {
      if (objection.kind === "handed") tell(objection);
      if (objection.kind === "unknown") noteUnknownSupport(migration, objection, catalog);
    }
    if (!sight.mayBeTarget) continue;
    const isLoose = via === "none";
    const doubted = isLoose ? entries.filter(({ spec }) => !offered.has(spec?.family)) : entries;
    for (const { kind, at, message } of objectionsTo({ ...request, entries: doubted }))
      if (kind !== "unknown" && kind !== "limit") ledger.doubts.push({ at, message, isLoose });
  }
  for (const { at, message } of unseenByPlace.values()) migration.note("unseen", at, message);
}

/** Information counts where the move to the target brought it, since it says what must hold there. */
function isToDo(finding: Finding, file: Survey, migration: Migration): boolean {
  const { severity, rule } = finding;
  // The notes on a tool that was moved point at its handlers already.
  if (rule === "stale-handler") return false;
  if (severity === "information") return !file.known.has(findingKey(finding)) && namesTarget(finding, migration);
  return severity === "error" || (severity === "warning" && isOurDoing(finding, file, migration));
}

/** A tool whose support is published for no model is no less certain on the target. */
function noteUnknownSupport(migration: Migration, { tool }: Objection, catalog: Catalog): void {
  if (!tool || !catalog.models.some((model) => catalog.modelSupport(tool.spec, model, "claude_api").status === "yes"))
    return;
  const message = `No source says whether ${migration.target.label} takes ${code(tool.spec.type)}. Try a request.`;
  migration.note("caution", tool.at, message);
}

function record({ at, object }: Tool, { exact }: Request, ledger: Ledger): void {
  ledger.declared.add(spanKey(at)).add(spanKey(get(object, "name").at));
  if (exact) ledger.sent.add(spanKey(at));
}

/** The rule on retired models goes on to advise a migration. */
function remarkOf({ rule, message, origin, at }: Finding): Remark {
  return { at: origin ?? at, message: rule === "retired-model" ? message.replace(/ Move to .*/, "") : message };
}

/** How much the source shows of a request's model. */
interface Sight {
  /** Where the request names the target. */
  readonly onTarget: readonly { readonly at: Span }[];
  /** On some path its model is unknown, or is one that the migration could not change. */
  readonly isOpen: boolean;
  /** It may go to the target, and its findings do not allow for that. */
  readonly mayBeTarget: boolean;
}

function sightOf(request: Request, catalog: Catalog, migration: Migration): Sight {
  const { model, models, exact, via } = request;
  const options = optionsOf(model);
  const written = options.flatMap(({ value, when }) => {
    const id = isSpeculative(when) ? undefined : textOf(value);
    return id === undefined ? [] : [{ match: catalog.matchModel(id), at: value.at }];
  });
  const onTarget = written.filter(({ match }) => migration.isTarget(match));
  const isConcerned = onTarget.length > 0 || written.some(({ match }) => migration.isToChange(match));
  // An exact request with no Claude id names a deployment or an ARN. A wrapper's may go to another vendor.
  const isOpen =
    written.length < options.length || (isDirect(request) ? !written.some(({ match }) => match) : isConcerned);
  const isJudged = exact && onTarget.length > 0 && models.some(({ match }) => migration.isTarget(match));
  const mayMove = isConcerned || via === "none" || !migration.isSelective;
  return { onTarget: exact ? onTarget : [], isOpen, mayBeTarget: isOpen && mayMove && !isJudged };
}

function unseenOf(request: Request, sight: Sight): Remark[] {
  const tools = request.body.fields.get("tools");
  // Converse keeps custom tools in a format of its own, which counts as an open list.
  const hidesTools = tools && sight.onTarget.length > 0 && !request.toolsClosed && request.endpoint !== "converse";
  // The id of such a request has a note of its own.
  const isSpelledOut = !isDirect(request) && request.model.kind === "string";
  const message = "The source does not show all of this request's tools. Check their versions.";
  return [
    ...(hidesTools ? [{ at: tools.keyAt, message }] : []),
    ...(sight.isOpen && !isSpelledOut ? [whyOpen(request, sight)] : []),
  ];
}

function whyOpen({ at, exact, model }: Request, { onTarget: [named] }: Sight): Remark {
  if (named) return { at: named.at, message: "This is only a default. Change the model where it is set, too." };
  if (!exact) return { at, message: "This request may go through a wrapper or gateway, so it was not changed." };
  return optionsOf(model).some(({ when }) => isSpeculative(when))
    ? { at, message: "This request picks its model from a table, so it was not changed." }
    : { at, message: "The source does not show this request's model. Change it where it is set." };
}

/** A file that also defines a version for the target keeps the older ones for other models. */
function familiesOffered({ requests, catalog }: Analysis, { target }: Migration): Set<string | undefined> {
  const specs = requests.flatMap(({ via, entries }) =>
    via === "none" ? entries.flatMap(({ spec }) => spec ?? []) : [],
  );
  const suited = specs.filter((spec) => catalog.modelSupport(spec, target, "claude_api").status === "yes");
  return new Set(suited.map(({ family }) => family));
}
