/** Evaluates a file without running it: tells the library of each call into it, and hands over what else was built. */
import type { Guard } from "../values/guard";
import { walk } from "../values/read";
import { contains, type Span } from "../values/source";
import type { Container, ObjectValue, Value } from "../values/value";
import { hasClass, isContainer } from "./heap";
import { noteImportsThatMayWrite } from "./import-effects";
import type { Library, ModuleSource, Modules } from "./library";
import { Machine } from "./machine";
import { runModule } from "./modules";
import { type Annotation, annotationOf, membersOfSpecimen, type Reflection, reflectionOf } from "./reflection";
import { relevanceOfTasks } from "./relevance";
import { pickScouts } from "./scouting";
import { lastSeen } from "./snapshot";
import { Stage } from "./stage";
import type { Touch } from "./state";
import { runTasks } from "./tasks";
import { Volatility } from "./volatility";

/** A list or object that the file builds. */
export interface Built {
  /** Still live: use `lastSeen` for a copy to keep. */
  readonly container: Container;
  readonly path: Guard;
  readonly label?: string;
  /** The type that it is declared with. */
  readonly annotation?: Annotation;
  /** It was handed to code that we cannot see. */
  readonly escaped: boolean;
  /** It is only a part of something else, or only displayed. */
  readonly isPart: boolean;
}

export interface Evaluation {
  readonly built: readonly Built[];
  readonly classes: readonly Span[];
  readonly classFields: readonly { readonly name: string; readonly value: Value }[];
  /** Of each class in the file that has one of `required`: these members, as any instance of it has them. */
  specimens(required: readonly string[], keys: readonly string[]): ObjectValue[];
  lastSeen(container: Container): Value;
  /** Something in it was changed in a way that we do not follow. With `orEscaped`, or may have been. */
  wasChanged(value: Value, orEscaped?: boolean): boolean;
  readonly touches: readonly Touch[];
  /** The results of the calls that the library knows. */
  readonly libraryObjects: readonly Value[];
  /** The modules that the file imports. */
  readonly imports: readonly string[];
  readonly reflect: Reflection;
  /** The members that the code reads of anything unknown. */
  readonly keysRead: ReadonlySet<string>;
  /** Evaluates the file once more, on a stage. What is changed from afar is known by now, so one pass is enough. */
  replay(libraryOn: (stage: Stage) => Library): void;
}

/** What one pass finds to be changed from afar, the next treats as unknown from the start. */
const PASSES = { beforeCaution: 2, most: 10 };

/** `createLibrary` is called for each pass. The library of the last one is the one that counts. */
export function evaluateFile<Kind extends Library>(
  entry: ModuleSource,
  modules: Modules,
  createLibrary: () => Kind,
): { library: Kind; evaluation: Evaluation } {
  const volatility = new Volatility();
  for (let pass = 1; ; pass++) {
    const library = createLibrary();
    volatility.startPass();
    volatility.isSlowToSettle = pass > PASSES.beforeCaution;
    const machine = new Machine(entry, library, modules, volatility);
    runModule(machine, entry, machine.scope);
    const matters = relevanceOfTasks(machine);
    runTasks(machine, matters);
    // The rest only takes back what has been found.
    const hasFound = machine.hasCalledMissing || library.hasFound(summarise(machine));
    if (hasFound) {
      runTasks(machine, matters, pickScouts(machine));
      noteImportsThatMayWrite(machine);
    }
    if (!hasFound || volatility.isSettled) return { library, evaluation: summarise(machine) };
    // Nothing that such a file seems to send can be relied on.
    if (pass === PASSES.most) return { library: createLibrary(), evaluation: { ...summarise(machine), built: [] } };
  }
}

function replay({ entry, library, modulesAround, volatility }: Machine, libraryOn: (stage: Stage) => Library): void {
  const machine = new Machine(entry, library, modulesAround, volatility);
  machine.stage = new Stage(machine);
  machine.library = libraryOn(machine.stage);
  volatility.startPass();
  runModule(machine, entry, machine.scope);
  runTasks(machine, relevanceOfTasks(machine));
}

function summarise(machine: Machine): Evaluation {
  const isOwn = (at: Span): boolean => at.file === machine.entry.file;
  const built: Built[] = [];
  for (const [container, cell] of machine.cells) {
    const { at } = container;
    if (!isOwn(at) || hasClass(cell) || at.end === 0 || cell.form === "view") continue;
    built.push({
      container,
      path: cell.path,
      label: cell.label,
      escaped: cell.losses.some((loss) => loss.by === "escape"),
      get annotation() {
        return cell.annotation && annotationOf(machine, cell.annotation.read(), cell.annotation.scope);
      },
      get isPart() {
        return machine.copied.has(cell.site) || machine.displays.some((call) => contains(call, at.file, at.start));
      },
    });
  }
  const classes = machine.classes.filter(({ expression }) => isOwn(expression.at));
  function wasChanged(root: Value, orEscaped = false): boolean {
    let changed = false;
    walk(root, (value) => {
      changed ||=
        isContainer(value) &&
        (machine.cells.get(value)?.losses.some((loss) => orEscaped || loss.by === "change") ?? false);
      return !changed;
    });
    return changed;
  }
  return {
    built,
    classes: classes.map(({ expression }) => expression.at),
    get classFields() {
      const views = classes
        .filter(({ expression }) => machine.library.relevance.ofSummary(expression.summary()))
        .flatMap(({ statics }) => reflectionOf(machine).classOf(statics) ?? []);
      return views.flatMap(({ fields }) => fields.flatMap(({ name, value }) => (value ? [{ name, value }] : [])));
    },
    specimens: (required, keys) => classes.flatMap((self) => membersOfSpecimen(machine, self, required, keys) ?? []),
    wasChanged,
    lastSeen: (container) => lastSeen(machine, container),
    touches: machine.touches,
    libraryObjects: machine.libraryObjects,
    imports: [...machine.lazyImports].flatMap(([{ module }, { file }]) =>
      file === machine.entry.file ? [module] : [],
    ),
    reflect: reflectionOf(machine),
    keysRead: machine.keysRead,
    replay: (libraryOn) => replay(machine, libraryOn),
  };
}
