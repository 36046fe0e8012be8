import { promisify } from "node:util";
import { gzip } from "node:zlib";
import { type Context, Hono } from "hono";
import { stream } from "hono/streaming";
import type { Commands, Reply } from "../../commands/command.ts";
import { gameViewFor } from "../../commands/web/game-view.ts";
import { articleAt } from "../../commands/web/own-run.ts";
import { actOnPage, pageReplyOf } from "../../commands/web/play.ts";
import { plain, wordCard } from "../../core/cards/card.ts";
import { readClick, writeClick } from "../../core/cards/click.ts";
import type { RaceArticle } from "../../core/reading/document.ts";
import { excerptOf } from "../../core/reading/first-screen.ts";
import type { Locale } from "../../core/words/text.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { bodyOf, fail, idIn, type WebEnv } from "./context.ts";
import { createOnce, MoveShape, RequestShape, requestKeyOf } from "./requests.ts";
import type { Streams } from "./streams.ts";
import { forgetVisitor } from "./visitor.ts";
import type { MoveReply } from "./wire.ts";
import { SERVER_WORDS as WORDS } from "./words.ts";

/** What a browser needs to play, whether it is let in or has a seat. Mount it behind one of the two. */
export function playRoutes(rt: Runtime, commands: Commands, streams: Streams): Hono<WebEnv> {
  const app = new Hono<WebEnv>();
  const replyOnce = createOnce<Reply>();
  const moveOnce = createOnce<string | undefined>();
  // Races on the same page share one article, and so one compressed copy, for as long as it is kept.
  const zipped = new WeakMap<RaceArticle, Promise<Buffer<ArrayBuffer>>>();

  async function sendArticle(c: Context<WebEnv>, article: RaceArticle): Promise<Response> {
    if (!c.req.header("accept-encoding")?.includes("gzip")) return c.json(article);
    const body = zipped.get(article) ?? promisify(gzip)(JSON.stringify(article));
    zipped.set(article, body);
    const headers = { "content-type": "application/json", "content-encoding": "gzip" };
    return c.body(await body, 200, headers);
  }

  app.get("/api/games/:id", (c) => streams.push(c, idIn(c, "id")));
  app.get("/api/games/:id/view", async (c) =>
    c.json(await gameViewFor(rt, await c.var.viewer(), idIn(c, "id"))),
  );

  app.get("/api/games/:id/articles/:hop", async (c) => {
    const hop = Number(c.req.param("hop"));
    const article = await articleAt(rt, await c.var.viewer(), idIn(c, "id"), hop);
    if (!article) fail(409, WORDS.pageLeft);
    return sendArticle(c, article);
  });

  // A chat's panel lists every link, so a move is answered with the race's view in its place.
  app.post("/api/moves", async (c) => {
    const [viewer, { click, link }] = await Promise.all([c.var.viewer(), bodyOf(c, MoveShape)]);
    const read = readClick(click);
    if (!read || !("player" in read)) fail(400, WORDS.badField({ field: "click" }));
    const refused = await moveOnce(c, viewer.user, async () => {
      const action = { name: "click", click: writeClick({ ...read, n: link ?? read.n }) } as const;
      const reply = await actOnPage(rt, commands, viewer, action);
      return reply.refusal && firstWords(reply, rt.locale);
    });
    const [view, reached] = await Promise.all([
      gameViewFor(rt, viewer, read.game),
      refused ? undefined : articleAt(rt, viewer, read.game, read.hop + 1),
    ]);
    return c.json({ view, refused, article: reached && excerptOf(reached) } satisfies MoveReply);
  });

  // Each reply is a line of JSON.
  app.post("/api/commands", async (c) => {
    const [viewer, request] = await Promise.all([c.var.viewer(), bodyOf(c, RequestShape)]);
    const caller = { ...viewer, request: requestKeyOf(c) };
    const first = await replyOnce(c, viewer.user, () => actOnPage(rt, commands, caller, request));
    const erased = request.name === "click" && readClick(request.click)?.do === "forget";
    if (erased && !first.refusal) forgetVisitor(c);

    c.header("content-type", "application/x-ndjson");
    // A reply's `later` is left alone: the game's stream brings warnings and new rounds.
    return stream(c, async (out) => {
      for (let reply: Reply | undefined = first; reply; reply = await reply.next?.()) {
        await out.writeln(JSON.stringify(await pageReplyOf(rt, viewer, reply)));
        await reply.delivered?.();
      }
    });
  });
  return app;
}

/** A refusal's words stand above any panel that comes with it. */
function firstWords({ card }: Reply, locale: Locale): string {
  const { blocks, summary } = wordCard(card, locale);
  const [first] = blocks;
  return first?.type === "text" ? plain(first.lines[0] ?? []) : summary;
}
