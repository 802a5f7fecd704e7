import { type Fix, isSafe } from "../../fixes/fix";
import type { Finding } from "../../rules/rule";
import { compareEdits, editsFor } from "../../syntax/write/changes";
import { importsLeftUnused, removeImports } from "../../syntax/write/imports";
import { asWritten } from "../../syntax/write/subjects";
import { groupBy } from "../../values/group";
import { outermost, type Span, spanKey, type TextEdit, textAt } from "../../values/source";
import type { Change } from "../../values/value";
import { code } from "../../wording/words";
import { type Analysis, isInDocument } from "../analyze";
import type { Project } from "../project";
import { type Bystanders, isNobody, Reach } from "./reach";
import { retype } from "./retype";
import { Templates } from "./templates";
import { upgradeFor } from "./versions";

export interface WrittenFix extends Omit<Fix, "changes"> {
  readonly edits: readonly TextEdit[];
}

/** Its edits leave imports as they are, since those depend on what else is applied with it. */
export interface PlannedFix extends WrittenFix {
  readonly changes: readonly Change[];
  /** The part of its caveat that is left to do once it is applied, but for what `related` points at. */
  readonly sequel?: string;
}

const GENERIC_CAVEAT = "The object that it edits may also build other tools.";
const MAX_NAMED = 3;
const MAX_QUOTED = 40;

/** It serves one task, during which the project does not change. */
export class FixWriter {
  private readonly reach: Reach;
  private templates?: Templates;

  constructor(
    private readonly project: Project,
    private readonly analysis: Analysis,
  ) {
    this.reach = new Reach(project, analysis);
  }

  /** Undefined where the changes cannot be written in this source, or would change a tool of another type. */
  plan(fix: Fix, finding?: Finding): PlannedFix | undefined {
    const { reach, project, analysis } = this;
    const written = asWritten(fix.changes);
    if (!written || !editsFor(written)?.length) return undefined;
    this.templates ??= new Templates(reach.places, [...analysis.requests, ...analysis.foreignRequests]);
    const spared = this.templates.spareOthers(written);
    if (!spared) return undefined;
    const wanted = spared.changes;

    const others = reach.bystanders(wanted, finding);
    // Whoever takes an unsafe fix goes through the readers, which may well have to follow the value.
    const atRequest = finding && isSafe(fix) && !isNobody(others) ? reach.atRequest(wanted, finding) : undefined;
    const types = retype(project, analysis, atRequest ?? wanted, (change) => reach.holdersOf(change, finding));
    const changes = [...(atRequest ?? wanted), ...types.changes];
    const edits = editsFor(changes);
    if (!edits) return undefined;

    const noticing = atRequest ? { readers: [], requests: [] } : others;
    const foreign = edits.find((edit) => !isInDocument(edit, analysis.document));
    const upgrade = upgradeFor(project, analysis, changes);
    const sequel = [
      upgrade?.isDue && upgrade.sentence,
      fix.caveat,
      types.caveat,
      spared.isGeneric && GENERIC_CAVEAT,
    ].filter(Boolean);
    const caveats = [
      ...sequel,
      foreign && `It changes ${fileName(foreign)}, which other files may use too.`,
      ...this.tell(noticing),
    ].filter(Boolean);
    const related = [
      ...(fix.related ?? []),
      ...noticing.readers.map((at) => ({ at, message: "Reads the value" })),
      ...noticing.requests.map(({ at }) => ({ at, message: "Sends the value too" })),
      ...types.places.map((at) => ({ at, message: "Names the SDK's type" })),
    ];
    return {
      ...fix,
      changes,
      edits,
      related,
      remark: upgrade && !upgrade.isDue ? upgrade.sentence : fix.remark,
      sequel: sequel.join(" ") || undefined,
      safe: isSafe(fix) && caveats.length === 0,
      caveat: caveats.join(" ") || undefined,
    };
  }

  private tell({ readers, requests, isLost }: Bystanders): string[] {
    const lineOf = (span: Span): string => {
      const { file, start } = outermost(span);
      const line = file.text.slice(0, start).split("\n").length;
      return isInDocument(span, this.analysis.document) ? `line ${line}` : `${fileName(span)}:${line}`;
    };
    const quoted = (span: Span): string =>
      span.end - span.start <= MAX_QUOTED && !/[\n`]/.test(textAt(span))
        ? `${code(textAt(span))} (${lineOf(span)})`
        : lineOf(span);
    const sentence = (lead: string, spans: readonly Span[], word: (span: Span) => string): string[] => {
      const distinct = [...new Map(spans.map((span) => [spanKey(span), span])).values()];
      const more = distinct.length > MAX_NAMED ? ` and ${distinct.length - MAX_NAMED} more` : "";
      return distinct.length > 0 ? [`${lead}: ${distinct.slice(0, MAX_NAMED).map(word).join(", ")}${more}.`] : [];
    };
    return [
      ...(isLost ? ["Check what else reads the value, since Toolvet cannot follow it."] : []),
      ...sentence("Other code reads what it changes", readers, quoted),
      ...sentence(
        "It also changes a request that does not need it",
        requests.map(({ at }) => at),
        lineOf,
      ),
    ];
  }
}

/** The edits, and the removal of each import that they leave without a use in its file or any other. */
export function withImportsTidied(project: Project, edits: readonly TextEdit[]): TextEdit[] {
  const removals = [...groupBy(edits, ({ file }) => file.path).values()].flatMap((own) => {
    const file = own.find(({ start, end }) => end > start)?.file;
    const isCode = file && /^(?:python|typescript|tsx)$/.test(file.language) && project.document(file.path);
    if (!isCode) return [];
    const parsed = project.parsers.parse(file);
    // Any name of a Python module can be imported from it.
    const isPassedOn = (name: string): boolean =>
      file.language === "python" &&
      project.index.importersOf(file.path).some((path) => project.document(path)?.text.includes(name));
    return removeImports(
      parsed,
      importsLeftUnused(parsed, own).filter(({ local }) => !isPassedOn(local)),
    );
  });
  return [...edits, ...removals].sort(compareEdits);
}

function fileName(span: Span): string {
  return outermost(span).file.path.split("/").at(-1) ?? "";
}
