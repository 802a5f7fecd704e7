import type { Call } from "../../evaluate/library";
import type { Observer, Stage } from "../../evaluate/stage";
import type { Subject } from "../../requests/context";
import type { Rehearsal, Reply } from "../../requests/replies";
import type { Delivered, Medium } from "./delivery";

/** A request that the program is sending. */
export interface Cue extends Subject {
  readonly call: Call;
  readonly medium: Medium;
  /** Where to note what comes of it. */
  readonly rehearsal: Rehearsal;
  deliver(reply: Reply, withEvents?: boolean): Delivered;
}

/** One evaluation of the file, with one kind of reply. */
export interface Scene extends Observer {
  /** Undefined leaves the result of the call unknown. */
  answer(cue: Cue): Delivered | undefined;
  /** Called once the whole file has run. */
  end?(): void;
}

export interface Script {
  /** `keys` are the members that the file reads of anything unknown. Most files need few scenes or none. */
  mayMatter(subject: Subject, keys: ReadonlySet<string>): boolean;
  open(stage: Stage): Scene;
}
