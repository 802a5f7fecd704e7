// How time and memory grow with ten times the input, and with a long session.
import { barrel, type Document, folderWith, jsonProject, monorepo, typescriptProject } from "../inputs/projects.mjs";
import { batchRows, notebook } from "../inputs/sources.mjs";
import { type Run, toolvetCheck } from "../measure/checking.mjs";
import { keystroke, started, visit } from "../measure/editing.mjs";
import { median, takeTurns } from "../measure/sampling.mjs";
import { TOOLVET } from "../servers.mjs";
import type { Result } from "../table.mjs";
import { FILES, LINES, type Rows, RUNS, subfolder, TOOLS } from "./row.mjs";

const OPENINGS = 15;
/** Short enough that ten thousand edits take about a minute. */
const SESSION_LINES = 250;
/** Compiled code and caches still grow a little after the warm-up. */
const FLAT = 1.1;

export const GROWTH_ROWS: Rows = {
  async lines({ scratch }) {
    const documents = [LINES * 10, LINES].map((lines) => typescriptProject(subfolder(scratch), lines));
    return scaling("open 10,000 lines", "1,000 lines", await takeTurns(documents, 1, opening));
  },

  async tools({ scratch }) {
    const documents = [TOOLS * 10, TOOLS].map((tools) => jsonProject(subfolder(scratch), tools));
    return scaling("open 2,000 tools", "200 tools", await takeTurns(documents, 1, opening));
  },

  files: ({ scratch }) => tenTimes(FILES / 10, "files", (size) => monorepo(subfolder(scratch), size)),

  cells: ({ scratch }) =>
    tenTimes(100, "notebook cells", (size) => folderWith(subfolder(scratch), { "a.ipynb": notebook(size) })),

  jsonl: ({ scratch }) =>
    tenTimes(500, "JSON Lines rows", (size) => folderWith(subfolder(scratch), { "batch.jsonl": batchRows(size) })),

  reexports: ({ scratch }) => tenTimes(200, "re-exports", (size) => barrel(subfolder(scratch), size)),

  async edits({ scratch }) {
    const figures = await memoryKept(typescriptProject(scratch, SESSION_LINES), 10_000, keystroke);
    return [{ work: "memory kept after 10,000 edits", unit: "bytes", against: "before", figures, target: FLAT }];
  },

  async visits({ scratch }) {
    const figures = await memoryKept(typescriptProject(scratch, SESSION_LINES), 1000, visit);
    const work = "memory kept after opening and closing 1,000 files";
    return [{ work, unit: "bytes", against: "before", figures, target: FLAT }];
  },
};

/** `generate` gives a folder with one mistake. */
async function tenTimes(size: number, what: string, generate: (size: number) => string): Promise<Result[]> {
  const runs = await takeTurns([size * 10, size].map(generate), RUNS, (folder) => toolvetCheck(folder, 1));
  const label = (count: number): string => `${count.toLocaleString("en-US")} ${what}`;
  return scaling(`check ${label(size * 10)}`, label(size), runs);
}

/** The time to open and check a document in a running server, so that start-up does not hide the growth. */
async function opening(document: Document): Promise<Run> {
  const session = await started(TOOLVET, document);
  const times = await takeTurns([session], OPENINGS, (_, round) => visit(session, document, round));
  const bytes = session.residentBytes();
  await session.stop();
  return { ms: median(times.flat()), bytes };
}

function scaling(work: string, against: string, series: readonly Run[][]): Result[] {
  const medians = (key: keyof Run): number[] => series.map((runs) => median(runs.map((run) => run[key])));
  return [
    { work: `${work}: time`, unit: "ms", against, figures: medians("ms"), target: 12 },
    { work: `${work}: memory`, unit: "bytes", against, figures: medians("bytes"), target: 10 },
  ];
}

/** The memory kept after `steps` steps, and before them. A tenth as many come first, to warm the server up. */
async function memoryKept(document: Document, steps: number, step: typeof keystroke): Promise<number[]> {
  const session = await started(TOOLVET, document, { probed: true });
  let round = 0;
  const keptAfter = async (count: number): Promise<number> => {
    for (const end = round + count; round < end; round++) await step(session, document, round);
    return session.probe("memory");
  };
  const before = await keptAfter(steps / 10);
  const after = await keptAfter(steps);
  await session.stop();
  return [after, before];
}
