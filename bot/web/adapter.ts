import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { etag } from "hono/etag";
import { secureHeaders } from "hono/secure-headers";
import { z } from "zod";
import type { Caller, Commands } from "../../commands/command.ts";
import { replayView } from "../../commands/race/page.ts";
import { eraseLapsedGuests } from "../../commands/web/guests.ts";
import { saveName } from "../../commands/web/names.ts";
import { listGames } from "../../commands/web/open-games.ts";
import { MAX_TITLE_LENGTH } from "../../core/wiki/wiki.ts";
import { inWords } from "../../core/words/text.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import type { Adapter } from "../adapter.ts";
import type { Settings } from "../settings.ts";
import type { Access } from "./access.ts";
import { serveAsset, servePage } from "./assets.ts";
import { bodyOf, Failure, fail, idIn, type WebEnv } from "./context.ts";
import { homeView } from "./home.ts";
import { inviteRoutes, seatRoutes } from "./link-routes.ts";
import { localeWanted } from "./locale.ts";
import { checkHost, checkOrigin, isLoopback } from "./origins.ts";
import { playRoutes } from "./play-routes.ts";
import { latestState } from "./state.ts";
import { createStreams } from "./streams.ts";
import {
  browserIdOf,
  chosenNameOf,
  renameVisitor,
  renewVisitor,
  visitorOf,
  WEB_SPACE,
} from "./visitor.ts";
import type { ErrorBody, SignInView } from "./wire.ts";
import { SERVER_WORDS as WORDS } from "./words.ts";

const MAX_BODY_KB = 16;

/** How often the names of guests whose seats have lapsed are looked for. */
const SWEEP_MS = 10 * 60_000;

/** An address that was pasted from a sentence may have a slash, a full stop or a bracket after it. */
const PASTED_REPLAY = /^\/replay\/(\w+)(\W+)$/;

const SECURE_HEADERS = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    imgSrc: ["'self'"],
    connectSrc: ["'self'"],
    baseUri: ["'self'"],
    formAction: ["'none'"],
    frameAncestors: ["'none'"],
    requireTrustedTypesFor: ["'script'"],
  },
  // A replay's address is its secret, and must not follow a link to the wiki.
  referrerPolicy: "same-origin",
  xFrameOptions: "DENY",
  // Whoever runs the TLS decides this for their domain.
  strictTransportSecurity: false,
});

/** The race page. `url` is where this machine reaches it. */
export async function startWeb(
  settings: Settings,
  commands: Commands,
  rt: Runtime,
  access: Access,
  url: string,
): Promise<Adapter> {
  const streams = createStreams(rt);
  const playing = playRoutes(rt, commands, streams);
  const app = new Hono<WebEnv>();

  app.onError((err, c) => {
    const known = err instanceof Failure;
    if (!known) rt.log.error({ err }, "a request for the page failed");
    const error = inWords(known ? err.words : WORDS.failed, c.var.locale);
    return c.json({ error } satisfies ErrorBody, known ? err.status : 503);
  });
  app.use(async (c, next) => {
    c.set("locale", await localeWanted(rt, c));
    await next();
  });
  app.use(SECURE_HEADERS, checkHost(settings, access.trustsLocal), (c, next) => {
    // The page counts down by this, so it is from the clock that sets the deadlines.
    c.header("date", new Date(rt.now()).toUTCString());
    c.header("cache-control", "no-store");
    c.header("x-robots-tag", "noindex");
    // Or nginx would hold pushed updates back.
    c.header("x-accel-buffering", "no");
    return next();
  });

  // Open to anyone.
  app.get("/", (c) => servePage(c, rt.locales, "./"));
  app.get("/assets/:path{.+}", etag(), (c) => serveAsset(c, c.req.param("path")));
  app.get("/replay/*", async (c, next) => {
    const [, id, after = ""] = c.req.path.match(PASTED_REPLAY) ?? [];
    if (id === undefined) return next();
    return c.redirect(`./${"../".repeat(after.split("/").length - 1)}${id}`);
  });
  app.get("/replay/:id", async (c) =>
    servePage(
      c,
      rt.locales,
      "../",
      (await replayView(rt, idIn(c, "id"), c.var.locale)) ? 200 : 404,
    ),
  );
  app.get("/replay/:id/view", async (c) => {
    const reader = browserIdOf(c) && (await rt.people.find(WEB_SPACE, visitorOf(c).user));
    const view = await replayView(rt, idIn(c, "id"), c.var.locale, reader);
    return c.json(view ?? fail(404, WORDS.noReplay));
  });
  app.get("/seat/:game/:player", (c) => servePage(c, rt.locales, "../../"));
  app.get("/invite/:game", (c) => servePage(c, rt.locales, "../"));

  // Open to the page itself, so that it can ask for the token.
  const tooLarge = (): never => fail(413, WORDS.tooLarge({ kilobytes: MAX_BODY_KB }));
  app.use(
    checkOrigin(settings, access.trustsLocal),
    bodyLimit({ maxSize: MAX_BODY_KB * 1024, onError: tooLarge }),
  );
  app.get("/api/home", async (c) => {
    renewVisitor(c);
    access.renew(c);
    const visitor = visitorOf(c);
    const signIn: SignInView = { admitted: false, byToken: access.hasToken };
    return c.json(access.admits(c) ? await homeView(rt, visitor, chosenNameOf(c) !== "") : signIn);
  });
  app.post("/api/enter", async (c) => {
    access.enter(c, (await bodyOf(c, z.object({ token: z.string() }))).token);
    return c.json({});
  });

  // Open to whoever has a link's secret.
  app.route("/seat/:game/:player", seatRoutes(rt).route("/", playing));
  app.route("/invite/:game", inviteRoutes(rt));

  // The operator's alone.
  app.use((c, next) => {
    if (!access.admits(c)) fail(401, WORDS.needsToken);
    let visitor: Caller | undefined;
    c.set("viewer", async () => (visitor ??= visitorOf(c)));
    return next();
  });
  app.route("/", playing);
  app.get("/state", async (c) => c.json(await latestState(rt)));
  app.get("/api/open-games", async (c) => c.json(await listGames(rt, visitorOf(c))));
  app.get("/api/titles", async (c) => {
    const typed = (c.req.query("typed") ?? "").slice(0, MAX_TITLE_LENGTH);
    return c.json(await commands.complete(visitorOf(c).place, typed, c.req.query("lang")));
  });
  app.post("/api/name", async (c) => {
    const { name } = await bodyOf(c, z.object({ name: z.string() }));
    return c.json(await saveName(rt, renameVisitor(c, name)));
  });

  const sweep = (): Promise<void> =>
    eraseLapsedGuests(rt, WEB_SPACE).catch((err) => rt.log.warn({ err }, "will try again"));
  const sweeping = setInterval(sweep, SWEEP_MS);
  await sweep();

  return {
    greeting: greetingOf(settings, access, url),
    // The model and wiki clients in this process need Node's own Request and Response.
    http: { prefix: "/", handle: getRequestListener(app.fetch, { overrideGlobalObjects: false }) },
    connected: () => true,
    async stop() {
      clearInterval(sweeping);
      streams.stop();
    },
  };
}

function greetingOf(settings: Settings, access: Access, url: string): string[] {
  const { PUBLIC_URL, WEB_TOKEN, HOST } = settings;
  const address = `${PUBLIC_URL ?? url}/`;
  if (access.madeToken) {
    return [
      `Race page: ${address}#token=${access.madeToken}`,
      "That link lets a browser start races, so keep it private. To choose its token, set WEB_TOKEN.",
    ];
  }
  if (!WEB_TOKEN) return [`Race page: ${address}`];
  const unreachable = isLoopback(HOST) && !PUBLIC_URL;
  return [
    `Race page: ${address} (it asks for WEB_TOKEN)`,
    ...(unreachable
      ? [
          "Only this machine can reach it. For others, set HOST=0.0.0.0, or PUBLIC_URL behind a proxy.",
        ]
      : []),
  ];
}
