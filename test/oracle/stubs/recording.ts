/** What the stubs of both languages take and give. */
export interface Job {
  /** Sources by file name. They import one another, and a package's name finds the file of that name. */
  readonly files: Record<string, string>;
  /** The file to run. The default is the first. */
  readonly main?: string;
  /** The program runs once in each, from a fresh state. The default is one empty environment. */
  readonly environments?: readonly Record<string, string>[];
  /** The API's answers in turn, each a part of a message such as `{ stop_reason, content }`. Then turns just end. */
  readonly replies?: readonly object[];
}

/** Ready for `checkRequest`. */
export interface RecordedRequest {
  readonly url: string;
  readonly headers: Record<string, string>;
  readonly body: Record<string, unknown>;
}

export interface Run {
  readonly requests: RecordedRequest[];
  /** What the program printed. */
  readonly output: string;
  /** The exception that ended it, as `Name: message`. */
  readonly error?: string;
}

export const MESSAGES_URL = "https://api.anthropic.com/v1/messages";

/** Stops a loop that never ends. */
export const MAX_REQUESTS = 200;

export const FINAL_REPLY = {
  id: "msg_stub",
  type: "message",
  role: "assistant",
  content: [{ type: "text", text: "Done." }],
  stop_reason: "end_turn",
  container: null,
  usage: { input_tokens: 1, output_tokens: 1 },
};
