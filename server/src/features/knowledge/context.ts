import type { ModelSpec, PlatformId } from "../../catalog/types";

/** What is known of the request in which a card's subject stands. */
export interface CardContext {
  /** `YYYY-MM-DD`. */
  readonly today: string;
  readonly models?: readonly ModelSpec[];
  /** The platforms that the request may go to. */
  readonly platforms?: readonly PlatformId[];
  /** The entry's `allowed_callers`, where it sets them. */
  readonly callers?: readonly string[];
}

export const CLAUDE_API = "claude_api";

/** The platform to speak of: the Claude API, unless the request cannot go there. */
export function mainPlatform({ platforms = [] }: Pick<CardContext, "platforms">): PlatformId {
  return platforms.includes(CLAUDE_API) ? CLAUDE_API : (platforms[0] ?? CLAUDE_API);
}
