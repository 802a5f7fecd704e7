/** Questions about the files of a project, whose answers are kept for as long as they hold. */
import { getOrAdd, getOrCompute } from "../../values/memo";
import type { Project } from "../project";
import type { ProjectIndex } from "./project-index";

/** Its answer on one file may rest on any other. */
export class ProjectQuestion<Answer> {
  private readonly answers = new WeakMap<ProjectIndex, { revision: number; byPath: Map<string, Answer> }>();

  answerOf({ index }: Project, path: string, ask: () => Answer): Answer {
    const earlier = this.answers.get(index);
    const known = earlier?.revision === index.revision ? earlier : { revision: index.revision, byPath: new Map() };
    if (known !== earlier) this.answers.set(index, known);
    return getOrAdd(known.byPath, path, ask);
  }
}

/** Its answer on a file rests on that file alone. */
export class FileQuestion<Answer> {
  /** By file, with the index's revision at which it was read. */
  private readonly answers = new WeakMap<ProjectIndex, Map<string, { revision: number; answer: Answer }>>();

  constructor(private readonly ask: (project: Project, path: string) => Answer) {}

  answerOf(project: Project, path: string): Answer {
    const { index } = project;
    const known = getOrCompute(this.answers, index, () => new Map());
    const earlier = known.get(path);
    if (earlier && !index.hasChangedSince(earlier.revision, [path])) return earlier.answer;
    const answer = this.ask(project, path);
    if (!project.isEdited) known.set(path, { revision: index.revision, answer });
    return answer;
  }

  /** The first file whose last answer passed the test, and that `isStill` accepts, since it may have changed. */
  findEarlier(
    { index }: Project,
    test: (answer: Answer) => boolean,
    isStill: (path: string) => boolean,
  ): string | undefined {
    for (const [path, { answer }] of this.answers.get(index) ?? []) if (test(answer) && isStill(path)) return path;
    return undefined;
  }
}
