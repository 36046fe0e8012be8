import { LRUCache } from "lru-cache";
import { z } from "zod";
import { PageCommand } from "../../commands/table/page-schema.ts";
import { Id } from "../../core/games/events.ts";
import type { RequestContext } from "./context.ts";
import type { MoveRequest, PageRequest } from "./wire.ts";

/** The page gives up on a request within this time. */
const REPEAT_MS = 60_000;
const REPLIES_KEPT = 200;

/** The page's own requests come first, since its Cancel names a game and a chat's does not. */
export const RequestShape: z.ZodType<PageRequest> = z.union([
  z.discriminatedUnion("name", [
    z.object({ name: z.literal("invite"), game: Id, onScreen: z.boolean().optional() }),
    z.object({ name: z.literal("remove"), game: Id, guest: Id }),
    z.object({ name: z.literal("cancel"), game: Id }),
    z.object({ name: z.literal("click"), click: z.string() }),
  ]),
  PageCommand.refine(({ name }) => name !== "cancel", { path: ["game"] }),
]);

export const MoveShape: z.ZodType<MoveRequest> = z.object({
  click: z.string(),
  link: z.int().nonnegative().optional(),
});

/** Does a request's work. `sender` keeps one browser's keys apart from another's. */
type Once<T> = (c: RequestContext, sender: string, work: () => Promise<T>) => Promise<T>;

/** Names a request, and is the same each time that the page sends it. */
export function requestKeyOf(c: RequestContext): string | undefined {
  return c.req.header("idempotency-key") || undefined;
}

/**
 * A request that is sent again gets the first one's answer, even while that is being worked on.
 * After a restart it is done again, and what it opens has the same id, which comes from its key.
 */
export function createOnce<T>(): Once<T> {
  const answers = new LRUCache<string, Promise<T>>({ max: REPLIES_KEPT, ttl: REPEAT_MS });
  return (c, sender, work) => {
    const given = requestKeyOf(c);
    if (!given) return work();
    const key = `${sender}:${given}`;
    const answer = answers.get(key) ?? work();
    answers.set(key, answer);
    answer.catch(() => answers.delete(key));
    return answer;
  };
}
