/** Hover, code lenses and the reports behind them. */
import type { CodeLens, CodeLensParams, Hover, HoverParams } from "vscode-languageserver/node";
import { callsOf } from "../features/calls";
import { sourceOffset } from "../features/cursor";
import { hoverAt } from "../features/hover";
import { lensesOf } from "../features/lenses";
import { reportAt } from "../features/reports";
import { outermost, type Span, textAt } from "../values/source";
import { toMarkup } from "./markup";
import {
  type Card,
  type CardParams,
  type Report,
  type ReportParams,
  SHOW_CARD_COMMAND,
  SHOW_REPORT_COMMAND,
} from "./protocol";
import type { Session } from "./session";

export function hover(session: Session, { textDocument: { uri }, position }: HoverParams): Hover | null {
  const { documents, options, capabilities } = session;
  const cardUrl = options.vscode ? commandUrl(SHOW_CARD_COMMAND, { uri, position }) : undefined;
  const found = lookUp(session, { uri, position }, cardUrl);
  if (!found) return null;
  const contents = toMarkup(found.markdown, capabilities.textDocument?.hover?.contentFormat);
  return { range: documents.rangeOf(found.at), contents };
}

export function card(session: Session, params: CardParams): Card | null {
  const found = lookUp(session, params);
  return found?.fullCard ? { title: textAt(found.at), markdown: found.fullCard() } : null;
}

function lookUp(
  { documents, analyses }: Session,
  { uri, position }: CardParams,
  cardUrl?: string,
): ReturnType<typeof hoverAt> {
  const point = documents.point(uri, position);
  const analysis = point && analyses.of(point.owner);
  return point && analysis && hoverAt(analysis, point, cardUrl);
}

/** VS Code decodes the arguments twice, and a parenthesis would end the Markdown link. */
function commandUrl(command: string, params: CardParams): string {
  const json = JSON.stringify([params]).replace(/[%()]/g, (sign) => `\\u00${sign.charCodeAt(0).toString(16)}`);
  return `command:${command}?${encodeURIComponent(json)}`;
}

export function codeLenses(session: Session, { textDocument: { uri } }: CodeLensParams): CodeLens[] {
  const { documents, analyses, folders, host, options } = session;
  const editable = documents.editable(uri);
  const isWanted = editable && folders.settingsOf(folders.homeOf(editable.owner)).codeLens !== false;
  const analysis = isWanted ? analyses.of(editable.owner) : undefined;
  if (!editable || !analysis) return [];
  const isHere = ({ at }: { readonly at: Span }): boolean => outermost(at).file.path === editable.file.path;
  if (host.configFor(editable.owner).isIgnored) {
    const command = { title: "Not checked: ignored by toolvet.json", command: "" };
    return callsOf(analysis)
      .filter(isHere)
      .map(({ at }) => ({ range: documents.rangeOf(at), command }));
  }
  return lensesOf(analysis)
    .filter(isHere)
    .map(({ at, title, kind }) => {
      const range = documents.rangeOf(at);
      const params: ReportParams = { kind, uri, position: range.start };
      return {
        range,
        command: options.reports
          ? { title, command: SHOW_REPORT_COMMAND, arguments: [params] }
          : { title, command: "" },
      };
    });
}

export function report({ documents, analyses }: Session, { kind, uri, position }: ReportParams): Report | null {
  const point = documents.point(uri, position);
  const analysis = point && analyses.of(point.owner);
  const offset = point && analysis && sourceOffset(analysis, point);
  return (analysis && offset !== undefined && reportAt(analysis, kind, offset)) || null;
}
