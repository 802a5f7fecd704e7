import { setImmediate as nextTurn } from "node:timers/promises";
import type { MessageStrategy } from "vscode-languageserver/node";

/** The connection takes one turn of the event loop to decode a message, and another to hand it over. */
const TURNS_PER_MESSAGE = 2;

/** Tells when the client's messages have all been read, so that no work is done for a text that one of them replaces. */
export class Inbox {
  private received = 0;

  readonly messageStrategy: MessageStrategy = {
    handleMessage: (message, handle) => {
      this.received++;
      return handle(message);
    },
  };

  async drained(): Promise<void> {
    for (let quietTurns = 0; quietTurns <= TURNS_PER_MESSAGE; ) {
      const before = this.received;
      await nextTurn();
      quietTurns = this.received === before ? quietTurns + 1 : 0;
    }
  }
}
