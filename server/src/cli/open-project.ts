import type { Sketch } from "../analysis/index/sketch";
import { type Document, Project } from "../analysis/project";
import type { DiskHost } from "../host";
import { hostFor } from "./declared";
import type { InputOptions } from "./options";

/** Plain data from which any thread can open the same project. */
export interface ProjectSetup {
  readonly options: InputOptions;
  readonly roots: readonly string[];
  readonly files: readonly string[];
  readonly sketches: ReadonlyMap<string, Sketch>;
  readonly stdin?: Document;
}

export async function openProject(setup: ProjectSetup, host: DiskHost = hostFor(setup.options)): Promise<Project> {
  const { options, roots, files, sketches, stdin } = setup;
  host.listings.scope = { roots, all: options.all };
  if (roots.length === 1) host.listings.addWalk(roots[0] as string, files);
  const project = await Project.create(host);
  for (const [path, sketch] of sketches) project.index.addSketch(path, sketch);
  if (stdin) project.open(stdin);
  return project;
}
