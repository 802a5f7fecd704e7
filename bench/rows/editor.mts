// The language server, beside its peers and beside itself under load.
import { type Document, jsonProject, monorepo, toolsModule, typescriptProject } from "../inputs/projects.mjs";
import {
  coldStart,
  completion,
  cpuForEdits,
  hover,
  keystroke,
  slowestHoverDuring,
  started,
} from "../measure/editing.mjs";
import { median, takeTurns } from "../measure/sampling.mjs";
import type { ServerSpec, Session } from "../measure/session.mjs";
import { emptyServer, jsonServer, TOOLVET, typescriptServer } from "../servers.mjs";
import { EDITS, FILES, LINES, type Rows, RUNS, subfolder, TOOLS } from "./row.mjs";

const STARTS = 5;
const QUEUED_EDITS = 40;
const BURSTS = 15;
const LINES_IN_A_MEGABYTE = 37_000;

export const EDITOR_ROWS: Rows = {
  async start({ scratch }) {
    const document = typescriptProject(scratch, LINES);
    const samples = await takeTurns(besideTypescript(scratch), STARTS, (server) => coldStart(server, document));
    const work = "start to first diagnostic, 1,000-line TS file";
    return [{ work, unit: "ms", against: "TypeScript 7", figures: samples.map(median), target: 0.9 }];
  },

  async keystroke({ scratch }) {
    const document = typescriptProject(scratch, LINES);
    const samples = await inSessions(besideTypescript(scratch), document, (sessions) =>
      takeTurns(sessions, EDITS, (session, round) => keystroke(session, document, round)),
    );
    const work = "keystroke to diagnostics, 1,000-line TS file";
    return [{ work, unit: "ms", against: "TypeScript 7", figures: samples.map(median), target: 0.1 }];
  },

  async completion({ scratch }) {
    const document = typescriptProject(scratch, LINES);
    const samples = await inSessions(besideTypescript(scratch), document, (sessions) => type(sessions, document));
    const work = "completion, 1,000-line TS file";
    return [{ work, unit: "ms", against: "TypeScript 7", figures: samples.map(median), target: 0.1 }];
  },

  async memory({ scratch }) {
    const document = typescriptProject(scratch, LINES);
    const figures = await inSessions(besideTypescript(scratch), document, async (sessions) => {
      await type(sessions, document);
      return sessions.map((session) => session.residentBytes());
    });
    return [
      { work: "resident memory after those edits", unit: "bytes", against: "TypeScript 7", figures, target: 0.4 },
    ];
  },

  async json({ scratch }) {
    const document = jsonProject(scratch, TOOLS);
    const samples = await inSessions([TOOLVET, jsonServer(), emptyServer(scratch)], document, (sessions) =>
      takeTurns(sessions, EDITS, (session, round) => keystroke(session, document, round)),
    );
    const work = "keystroke to diagnostics, JSON with 200 tools";
    return [{ work, unit: "ms", against: "JSON server", figures: samples.map(median), target: 1 }];
  },

  async queued({ scratch }) {
    const document = typescriptProject(scratch, LINES);
    const session = await started(TOOLVET, document, { probed: true });
    const samples = await takeTurns([QUEUED_EDITS, 1], BURSTS, (edits) => cpuForEdits(session, document, edits));
    await session.stop();
    return [{ work: "40 queued edits, CPU", unit: "ms", against: "one edit", figures: samples.map(median), target: 4 }];
  },

  async module({ scratch }) {
    const inProject = toolsModule(monorepo(subfolder(scratch), FILES), { imported: true });
    const documents = [inProject, toolsModule(subfolder(scratch), { imported: false })];
    const editors = await Promise.all(
      documents.map(async (document) => ({ document, session: await started(TOOLVET, document) })),
    );
    const samples = await takeTurns(editors, EDITS, ({ session, document }, round) =>
      keystroke(session, document, round),
    );
    await Promise.all(editors.map(({ session }) => session.stop()));
    const work = "keystroke in a tools module of a 5,000-file project";
    return [{ work, unit: "ms", against: "the file alone", figures: samples.map(median), target: 2 }];
  },

  async hover({ scratch }) {
    const small = typescriptProject(subfolder(scratch), LINES / 10);
    const large = typescriptProject(subfolder(scratch), LINES_IN_A_MEGABYTE);
    const session = await started(TOOLVET, small);
    const idle = await takeTurns([session], EDITS, () => hover(session, small));
    const busy = await takeTurns([session], RUNS, (_, round) => slowestHoverDuring(session, small, large, round));
    await session.stop();
    const work = "slowest hover while a 1 MB file is checked";
    return [
      {
        work,
        unit: "ms",
        against: "when idle",
        figures: [median(busy.flat()), median(idle.flat())],
        target: { more: 50 },
      },
    ];
  },
};

function besideTypescript(scratch: string): ServerSpec[] {
  return [TOOLVET, typescriptServer(), emptyServer(scratch)];
}

async function inSessions<T>(
  servers: readonly ServerSpec[],
  document: Document,
  body: (sessions: Session[]) => Promise<T>,
): Promise<T> {
  const sessions = await Promise.all(servers.map((server) => started(server, document)));
  const result = await body(sessions);
  await Promise.all(sessions.map((session) => session.stop()));
  return result;
}

/** Edits, each followed by a completion, whose times it gives. */
function type(sessions: readonly Session[], document: Document): Promise<number[][]> {
  return takeTurns(sessions, EDITS, async (session, round) => {
    await keystroke(session, document, round);
    return completion(session, document);
  });
}
