/** Composes a program from the templates in `constructs/`, whose notation README.md gives. */
import type { Construct, Language } from "./languages";
import { randomOf } from "./random";
import type { Job } from "./stubs/recording";
import { type Subject, THEMES } from "./themes";

export interface Program {
  readonly seed: number;
  /** What Toolvet sees. The first is the main file. */
  readonly files: Record<string, string>;
  /** The same with the unseen library, in every setting of its flags. */
  readonly job: Job;
  readonly constructs: readonly string[];
}

interface Context {
  /** How much deeper constructs may nest. */
  readonly depth: number;
  readonly canWait: boolean;
  readonly inFunction: boolean;
  /** The flags that enclosing constructs test. Testing one again could make a branch dead. */
  readonly tested: readonly string[];
}

interface Code {
  readonly lines: string[];
  readonly expression: string;
}

interface Place extends Subject {
  readonly read: string;
  readonly write: string;
}

/** Each flag doubles the runs. */
const MAX_FLAGS = 4;
const HOLE = /^( *)%(MAIN|MAINCALLED|MAINAWAITED|RUN|CALLED|AWAITED|ASYNC|STEP|SPOIL|DEAD|SCOPE)$/;
const REACHED_HOLE = /^ *%(RUN|CALLED|AWAITED|ASYNC)$/;

export function generate(language: Language, seed: number): Program {
  const { chance, pick, below } = randomOf(seed);
  const { constructs } = language;
  const theme = pick(THEMES);
  const used = new Set<string>();
  const imports = new Set(language.imports);
  const [constants, helper, flags, flagTests]: string[][] = [[], [], [], []];
  const places: Place[] = [];
  let outerDeclaration = "global";
  let names = 0;

  /** A construct that fits here, with names of its own. */
  function choose(candidates: Construct[], context: Context): string {
    const fitting = candidates.filter(
      ({ template }) =>
        (context.canWait || !language.waits.test(template)) &&
        flags.length + new Set(template.match(/%(FLAG|SWITCH|OTHERSWITCH)/g)).size <= MAX_FLAGS,
    );
    const { name, template } = pick(fitting);
    used.add(name);
    const number = ++names;
    return template.replace(/\$(\w+)/g, (_, stem) => `${stem}_${number}`);
  }

  function newFlag(): string {
    flags.push(`FLAG_${flags.length}`);
    return flags.at(-1);
  }

  function flagTest(context: Context): string {
    const free = flagTests.filter((test) => !context.tested.includes(test));
    if (free.length > 0 && chance(0.4)) return pick(free);
    const name = newFlag();
    const test = pick(language.flagTests(name));
    const isConstant = chance(0.5);
    if (isConstant) constants.push(language.constant(name.toLowerCase(), test));
    flagTests.push(isConstant ? name.toLowerCase() : test);
    return flagTests.at(-1);
  }

  /** Fills a template. `given` makes its placeholders, each once; their statements come first. */
  function fill(template: string, outer: Context, given: Record<string, (context) => Code | string>, sends = false) {
    const flag = template.includes("%FLAG") ? flagTest(outer) : "";
    const context = { ...outer, depth: outer.depth - 1, tested: [...outer.tested, flag] };
    const lines: string[] = [];
    const makers = {
      FLAG: () => flag,
      SWITCH: () => `"${newFlag()}"`,
      OTHERSWITCH: () => `"${newFlag()}"`,
      OUTER: () => (context.inFunction ? "nonlocal" : "global"),
      ...given,
    };
    const made = new Map<string, string>();
    const text = template.replace(/%([A-Z]+)/g, (placeholder, key) => {
      if (!(key in makers)) return placeholder;
      if (!made.has(key)) {
        const code = makers[key](context);
        lines.push(...(code.lines ?? []));
        made.set(key, code.expression ?? code);
      }
      return made.get(key);
    });
    const rows = text.split("\n");
    const reached = rows.flatMap((row, index) => (REACHED_HOLE.test(row) ? [index] : []));
    const sendingRow = sends ? pick(reached) : -1;
    const result = { lines, expression: "", write: "" };
    rows.forEach((row, index) => {
      const [, indent, hole] = HOLE.exec(row) ?? [];
      if (hole) {
        const isFirstInFunction = hole !== "SCOPE" && /^ *(async )?def /.test(rows[index - 1] ?? "");
        const body = [...(isFirstInFunction ? outerNames() : []), ...bodyOf(hole, context, index === sendingRow)];
        lines.push(...body.map((line) => indent + line));
      } else if (row.startsWith("| ")) helper.push(row.slice(2));
      else if (row.startsWith("=> ")) result.expression = row.slice(3);
      else if (row.startsWith("<= ")) result.write = row.slice(3);
      else if (/^(import|from) /.test(row)) imports.add(row);
      else lines.push(row);
    });
    return result;
  }

  function outerNames(): string[] {
    const variables = places.filter(({ read }) => /^\w+$/.test(read)).map(({ read }) => read);
    return language.declaresOuterNames && variables.length > 0 ? [`${outerDeclaration} ${variables.join(", ")}`] : [];
  }

  function bodyOf(hole: string, context: Context, sends: boolean): string[] {
    if (hole === "SCOPE") return outerNames();
    if (hole === "STEP") return plainChange(chance(0.5));
    if (hole === "SPOIL" || hole === "DEAD") return plainChange(false);
    const inner = { ...context };
    if (hole !== "RUN" && hole !== "MAIN") {
      inner.inFunction = true;
      inner.canWait = hole.endsWith("AWAITED") || (hole !== "ASYNC" && context.canWait && language.canWaitInFunction);
    }
    if (hole.startsWith("MAIN")) return main(inner);
    if (!sends) return change(inner, chance(0.8));
    return [
      ...(chance(0.3) ? change(inner, true) : []),
      ...request(inner),
      ...(chance(0.2) ? change(inner, false) : []),
    ];
  }

  function main(context: Context): string[] {
    if (context.inFunction) outerDeclaration = "nonlocal";
    const changes = below(3);
    const lines = theme.subjects.flatMap((subject) => {
      const isGood = chance(changes === 0 ? 0.7 : 0.25);
      const place = fill(choose(constructs.places, context), context, placeholdersOf(subject, isGood));
      places.push({ ...subject, read: place.expression, write: place.write });
      return place.lines;
    });
    for (let left = changes; left > 0; left--) lines.push(...change(context, chance(left === 1 ? 0.8 : 0.4)));
    return [...lines, ...request(context), ...(chance(0.15) ? change(context, false) : [])];
  }

  function placeholdersOf(subject: Subject, isGood: boolean, inner?: string) {
    const [meant, decoy] = isGood ? [subject.good, subject.bad] : [subject.bad, subject.good];
    const item = Array.isArray(meant) ? (meant.length > decoy.length ? meant : decoy).at(-1) : undefined;
    const field = Object.keys(meant).find((key) => meant[key] !== decoy[key]);
    return {
      VALUE: (context) => value(subject, isGood, context, inner),
      LITERAL: () => JSON.stringify(meant),
      DECOY: () => JSON.stringify(decoy),
      ITEM: () => JSON.stringify(item),
      ID: () => JSON.stringify(item.name ?? item),
      KEY: () => (item.name ? language.nameOfTool : ""),
      FIELD: () => JSON.stringify(field),
      CONTENT: () => JSON.stringify(meant[field]),
    };
  }

  /** An expression for `inner`, or else for the subject's good or bad value, by way of some constructs. */
  function value(subject: Subject, isGood: boolean, context: Context, inner?: string): Code {
    const placeholders = placeholdersOf(subject, isGood, inner);
    if (context.depth <= 0 || chance(inner ? 0.75 : 0.5)) {
      return { lines: [], expression: inner ?? placeholders.LITERAL() };
    }
    const ofItsKind = typeof subject.good === "string" ? "strings" : Array.isArray(subject.good) ? "lists" : "values";
    const candidates = constructs[chance(0.25) ? ofItsKind : "values"];
    const carrying = inner ? candidates.filter(({ template }) => template.includes("%VALUE")) : candidates;
    return fill(choose(carrying, context), context, placeholders);
  }

  function assignment(place: Place, { lines, expression }: Code): string[] {
    return [...lines, place.write.replace("%NEW", () => expression)];
  }

  function plainChange(isGood: boolean): string[] {
    const place = pick(places);
    return assignment(place, { lines: [], expression: JSON.stringify(isGood ? place.good : place.bad) });
  }

  function change(context: Context, isGood: boolean): string[] {
    if (context.depth > 0 && chance(0.55)) return fill(choose(constructs.flow, context), context, {}).lines;
    const place = pick(places);
    if (typeof place.good === "string" || chance(0.4)) return assignment(place, value(place, isGood, context));
    const adds = place.good.length > place.bad.length === isGood;
    const group = Array.isArray(place.good) ? (adds ? "additions" : "removals") : "edits";
    const placeholders = { ...placeholdersOf(place, isGood), PLACE: () => place.read };
    return fill(choose(constructs[group], context), context, placeholders).lines;
  }

  function request(context: Context): string[] {
    if (context.depth > 0 && chance(0.4)) return fill(choose(constructs.flow, context), context, {}, true).lines;
    const fixed = Object.entries({ max_tokens: 1024, messages: [{ role: "user", content: "Hi" }], ...theme.fixed });
    return fill(choose(constructs.requests, context), context, {
      DECOYS: () => places.map(({ parameter, bad }) => language.field(parameter, JSON.stringify(bad))).join(", "),
      FIELDS(inner) {
        const values = places.map((place) => value(place, true, inner, place.read));
        const fields = [
          ...places.map(({ parameter }, index) => language.field(parameter, values[index].expression)),
          ...fixed.map(([key, content]) => language.field(key, JSON.stringify(content))),
        ];
        return { lines: values.flatMap(({ lines }) => lines), expression: fields.join(", ") };
      },
    }).lines;
  }

  const top = { depth: 2 + below(3), canWait: true, inFunction: false, tested: [] };
  const { lines } = fill(choose(constructs.frames, top), top, {});
  const { extension } = language;
  const files = {
    [`main.${extension}`]: [...imports, "", language.client, ...constants, "", ...lines, ""].join("\n"),
    ...(helper.length > 0 && { [`helper.${extension}`]: `${helper.join("\n")}\n` }),
  };
  const environments = flags.reduce((all, flag) => all.flatMap((each) => [each, { ...each, [flag]: "1" }]), [{}]);
  const job = { files: { ...files, [`unseen.${extension}`]: language.unseen }, environments };
  return { seed, files, job, constructs: [...used] };
}
