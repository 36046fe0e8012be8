import { Hono } from "hono";
import { compress } from "hono/compress";
import { stream } from "hono/streaming";
import type { Commands, Reply } from "../../commands/command.ts";
import { articleAt } from "../../commands/race/own-run.ts";
import { gameViewFor } from "../../commands/web/game-view.ts";
import { nextAddressFor } from "../../commands/web/next-game.ts";
import { actOnPage, firstWords, pageReplyOf } from "../../commands/web/play.ts";
import { wordCard } from "../../core/cards/card.ts";
import { readClick, writeClick } from "../../core/cards/click.ts";
import { creditOf } from "../../core/wiki/credit.ts";
import { loadRace } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { bodyOf, fail, idIn, type WebEnv } from "./context.ts";
import { createOnce, MoveShape, RequestShape, requestKeyOf } from "./requests.ts";
import type { Streams } from "./streams.ts";
import { forgetVisitor } from "./visitor.ts";
import type { MoveReply, NextGame } from "./wire.ts";
import { SERVER_WORDS as WORDS } from "./words.ts";

/** What a browser needs to play, whether it is let in or has a seat. Mount it behind one of the two. */
export function playRoutes(rt: Runtime, commands: Commands, streams: Streams): Hono<WebEnv> {
  const app = new Hono<WebEnv>();
  const replyOnce = createOnce<Reply>();
  const moveOnce = createOnce<string | undefined>();

  app.get("/api/games/:id", (c) => streams.push(c, idIn(c, "id")));
  app.get("/api/games/:id/view", async (c) =>
    c.json(await gameViewFor(rt, await c.var.viewer(), idIn(c, "id"))),
  );
  app.get("/api/games/:id/next", async (c) => {
    const address = await nextAddressFor(rt, await c.var.viewer(), idIn(c, "id"));
    return c.json({ address } satisfies NextGame);
  });

  app.get("/api/games/:id/articles/:hop", compress(), async (c) => {
    const [id, hop] = [idIn(c, "id"), Number(c.req.param("hop"))];
    const [article, race] = await Promise.all([
      articleAt(rt, await c.var.viewer(), id, hop),
      loadRace(rt, id),
    ]);
    if (!article || !race) fail(409, WORDS.pageLeft);
    return c.json({ ...article, credit: creditOf(race.source, article.title, c.var.locale) });
  });

  // A chat's panel lists every link, so a move is answered with the race's view in its place.
  app.post("/api/moves", async (c) => {
    const [viewer, { click, link }] = await Promise.all([c.var.viewer(), bodyOf(c, MoveShape)]);
    const read = readClick(click);
    if (!read || !("player" in read)) fail(400, WORDS.badField({ field: "click" }));
    const refused = await moveOnce(c, viewer.user, async () => {
      const action = { name: "click", click: writeClick({ ...read, n: link ?? read.n }) } as const;
      const reply = await actOnPage(rt, commands, viewer, action);
      return reply.refusal && firstWords(wordCard(reply.card, c.var.locale));
    });
    const view = await gameViewFor(rt, viewer, read.game);
    return c.json({ view, refused } satisfies MoveReply);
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
      }
    });
  });
  return app;
}
