// Whole runs of `toolvet check`.
import path from "node:path";
import { folderWith, monorepo } from "../inputs/projects.mjs";
import { pythonRequests } from "../inputs/sources.mjs";
import { biomeLint, toolvetCheck } from "../measure/checking.mjs";
import { median, takeTurns } from "../measure/sampling.mjs";
import { FILES, type Rows, RUNS, subfolder } from "./row.mjs";

const REQUESTS = 200;

export const CLI_ROWS: Rows = {
  async monorepo({ scratch }) {
    const figures = await besideBiome(monorepo(subfolder(scratch), FILES), scratch, 1);
    return [{ work: "check a monorepo of 5,000 files", unit: "ms", against: "biome lint", figures, target: 0.4 }];
  },

  async repository({ scratch, folder }) {
    if (folder === undefined) {
      console.error("Left out: it needs a FOLDER, such as a clone of vercel/ai.");
      return [];
    }
    const figures = await besideBiome(folder, scratch, undefined);
    return [{ work: `check ${path.basename(folder)}`, unit: "ms", against: "biome lint", figures, target: 0.6 }];
  },

  async faulty({ scratch }) {
    const inputs = [REQUESTS, 0].map((mistakes) => ({
      mistakes,
      folder: folderWith(subfolder(scratch), { "agents.py": pythonRequests(REQUESTS, mistakes).join("\n") }),
    }));
    const samples = await takeTurns(
      inputs,
      RUNS,
      async ({ folder, mistakes }) => (await toolvetCheck(folder, mistakes)).ms,
    );
    return [
      {
        work: "check 200 faulty requests",
        unit: "ms",
        against: "the same, clean",
        figures: samples.map(median),
        target: 2,
      },
    ];
  },
};

async function besideBiome(folder: string, scratch: string, mistakes: number | undefined): Promise<number[]> {
  const checkers = [
    async (): Promise<number> => (await toolvetCheck(folder, mistakes)).ms,
    (): Promise<number> => biomeLint(folder, scratch),
  ];
  return (await takeTurns(checkers, RUNS, (check) => check())).map(median);
}
