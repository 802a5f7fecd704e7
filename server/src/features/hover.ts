import type { Analysis } from "../analysis/analyze";
import type { ToolSpec } from "../catalog/types";
import type { Request, Tool } from "../requests/request";
import { optionsOf } from "../values/choice";
import { get, stringsOf } from "../values/read";
import type { Span } from "../values/source";
import { covers } from "./calls";
import { findingsIn, type Point, runAround, settingOf, sourceOffset } from "./cursor";
import { betaCard, type CardContext, definitionCard, fieldCard, modelCard, toolCard, toolGlance } from "./knowledge";

export interface Hover {
  readonly at: Span;
  readonly markdown: string;
  /** For a tool type, whose hover shows only a part of it. */
  fullCard?(): string;
}

interface Declaration {
  readonly request: Request;
  readonly tool: Tool;
}

/** Tool types, betas and model ids are explained wherever they are written, and fields where they are a tool's. */
export function hoverAt(analysis: Analysis, point: Point, cardUrl?: string): Hover | undefined {
  const { catalog, today, requests } = analysis;
  const offset = sourceOffset(analysis, point);
  const isAt = (span: Span): boolean => offset !== undefined && covers(span, analysis.source, offset);
  const around = (character: RegExp): Span & { text: string } => ({
    file: point.file,
    ...runAround(point.file.text, point.offset, character),
  });

  const word = around(/\w/);
  const declaredIn = (some: readonly Request[]): Declaration[] =>
    some.flatMap((request) =>
      request.entries.filter((tool) => tool.spec && isAt(tool.at)).map((tool) => ({ request, tool })),
    );
  const declarations = declaredIn(requests);
  const spec = catalog.tool(word.text) ?? factoryType(analysis, word, declarations[0]?.tool);
  if (spec) {
    const sent = declarations.some(({ request }) => request.via !== "none") ? [] : declaredIn(analysis.foreignRequests);
    const context = contextOf(analysis, sent.length > 0 ? sent : declarations);
    const isBesideFinding = findingsIn(analysis, word).length > 0;
    return {
      at: word,
      markdown: toolGlance(catalog, spec, context, { isBesideFinding, cardUrl }),
      fullCard: () => toolCard(catalog, spec, context),
    };
  }

  const name = around(/[\w-]/);
  const beta = catalog.beta(name.text);
  if (beta) return { at: name, markdown: betaCard(catalog, beta) };

  for (const id of [around(/[\w.@:/-]/), name]) {
    const match = catalog.matchModel(id.text);
    if (!match?.spec) continue;
    const request = requests.find(({ model }) => optionsOf(model).some(({ value }) => isAt(value.at)));
    const platforms = request ? settingOf(analysis, request).platforms : match.platforms;
    return { at: id, markdown: modelCard(catalog, match.spec, { today, platforms }) };
  }

  for (const tool of requests.flatMap(({ entries }) => entries)) {
    const [key] = [...tool.object.fields].find(([, field]) => field.entry && isAt(field.keyAt)) ?? [];
    const markdown = key && key !== "name" && fieldCard(catalog, key, tool.spec);
    if (markdown) return { at: word, markdown };
  }

  for (const request of requests) {
    const tool = request.tools.find(
      ({ kind, form, name, at }) => kind === "custom" && form === "built" && name !== undefined && isAt(at),
    );
    if (tool) return { at: name, markdown: definitionCard(catalog, request, tool) };
  }
  return undefined;
}

function factoryType(
  { catalog }: Analysis,
  word: Span & { text: string },
  declared: Tool | undefined,
): ToolSpec | undefined {
  const factory =
    word.file.text.endsWith("tools.", word.start) && catalog.factories.find(({ name }) => name === word.text);
  return factory ? (declared?.spec ?? catalog.tool(factory.type)) : undefined;
}

function contextOf(analysis: Analysis, declarations: readonly Declaration[]): CardContext {
  const settings = declarations.map(({ request, tool }) => settingOf(analysis, request, tool.when));
  const [first] = declarations;
  return {
    today: analysis.today,
    models: [...new Set(settings.flatMap(({ models }) => models))],
    platforms: first && [...new Set(settings.flatMap(({ platforms }) => platforms))],
    callers: first && stringsOf(get(first.tool.object, "allowed_callers")),
  };
}
