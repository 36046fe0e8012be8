import { buttons, type Card, plain, say } from "../../core/cards/card.ts";
import { type Click, readClick } from "../../core/cards/click.ts";
import { gameView } from "../../core/games/index.ts";
import { runOf } from "../../core/games/race/modes/index.ts";
import { isRunning } from "../../core/games/race/race.ts";
import { hasChannel, spaceOf } from "../../core/place.ts";
import { sentences, type Text } from "../../core/words/text.ts";
import { loadGame, loadRace } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { gameIdFor } from "../admission.ts";
import { wholeGameId } from "../browser-links.ts";
import { gameHere } from "../buttons.ts";
import { cancelGame } from "../cancel.ts";
import type { Caller, Command, Commands, Reply } from "../command.ts";
import { wordReply } from "../command.ts";
import { guarded } from "../failures.ts";
import { commandsOf } from "../games.ts";
import { localeOf } from "../locale.ts";
import { Refused } from "../refusals.ts";
import { inviteGuests, removeGuest, showInvite } from "./guests.ts";
import { withDistinctName } from "./names.ts";
import type { PageReply } from "./view.ts";
import { gameInReach, mayClick, type Viewer, withUsableButtons } from "./viewer.ts";
import { BROWSER_WORDS as WORDS } from "./words.ts";

/** What a browser can do: a command, a click, or a host's act that names its game. */
export type PageAction =
  | Exclude<Command, { name: "cancel" }>
  | { readonly name: "cancel"; readonly game?: string }
  | { readonly name: "invite"; readonly game: string; readonly onScreen?: boolean | undefined }
  | { readonly name: "remove"; readonly game: string; readonly guest: string }
  | { readonly name: "click"; readonly click: string };

export function actOnPage(
  rt: Runtime,
  commands: Commands,
  viewer: Viewer,
  action: PageAction,
): Promise<Reply> {
  return guarded(rt, async () => {
    const click = action.name === "click" ? readClick(action.click) : undefined;
    if (viewer.seat) await checkSeatMay(rt, viewer, click);
    const opened = viewer.request && (await loadGame(rt, gameIdFor(viewer)));
    if (opened) return { card: say(gameView(opened).title(opened)), game: opened.id };
    if (action.name === "invite" || action.name === "remove") return host(rt, viewer, action);
    const keepsName = viewer.seat || (click && "player" in click);
    const caller: Caller = {
      ...(keepsName ? viewer : await withDistinctName(rt, viewer)),
      // Whoever is let in may change the settings, but is only a player in anyone's game.
      isAdmin: async () => action.name === "settings" && viewer.isAdmin(),
    };
    if (action.name === "cancel" && action.game)
      return cancelGame(rt, caller, await gameHere(rt, caller, action.game), false);
    const reply = await (action.name === "click"
      ? commands.click(caller, action.click)
      : commands.run(caller, action));
    if (reply.refusal) return inPageWords(rt, caller, reply);

    const race = reply.game === undefined ? undefined : await loadRace(rt, reply.game);
    if (!race || hasChannel(race)) return reply;
    const clickedIn = click && "game" in click ? click.game : undefined;
    if (race.starter !== undefined && !race.rules.private && race.id !== clickedIn) {
      await rt.web.setLatest(spaceOf(race.place), race.id);
    }
    return reply;
  });
}

/** A reply as the page gets it: a round is its match, and a seat has only the buttons that it may use. */
export async function pageReplyOf(rt: Runtime, viewer: Viewer, reply: Reply): Promise<PageReply> {
  const { card, panel, refusal } = wordReply(reply, await localeOf(rt, viewer));
  const [race, player = ""] = await Promise.all([
    reply.game === undefined ? undefined : loadRace(rt, reply.game),
    panel ? rt.people.find(spaceOf(viewer.place), viewer.user) : undefined,
  ]);
  const run = race && runOf(race, player);
  return {
    card: {
      ...withUsableButtons(card, (click) => mayClick(viewer, click)),
      summary: panel && refusal ? firstWords(card) : card.summary,
    },
    panel,
    game: race ? wholeGameId(race) : reply.game,
    refusal,
    loading: reply.next !== undefined,
    over: panel && (race?.closed !== undefined || !run || !isRunning(run)),
  };
}

/** A refusal's words stand above any panel that comes with it. */
export function firstWords({ blocks: [first], summary }: Card<string>): string {
  return first?.type === "text" ? plain(first.lines[0] ?? []) : summary;
}

async function checkSeatMay(rt: Runtime, viewer: Viewer, click: Click | undefined): Promise<void> {
  const id = click && ("game" in click ? click.game : "match" in click && click.match);
  if (id && mayClick(viewer, click) && (await gameInReach(rt, viewer, id))) return;
  throw new Refused("only-a-seat", WORDS.onlyASeat);
}

async function host(
  rt: Runtime,
  viewer: Viewer,
  action: Extract<PageAction, { name: "invite" | "remove" }>,
): Promise<Reply> {
  const done = (summary: Text): Reply => ({ card: { summary, blocks: [] } });
  if (action.name === "invite") {
    await inviteGuests(rt, viewer, action.game);
    if (action.onScreen === undefined) return done(WORDS.invited);
    await showInvite(rt, viewer, action.game, action.onScreen);
    return done(action.onScreen ? WORDS.onScreen : WORDS.offScreen);
  }
  await removeGuest(rt, viewer, action.game, action.guest);
  return done(WORDS.removed);
}

/** A refusal that points to another game, without a chat's words or a button that would fail. */
async function inPageWords(rt: Runtime, caller: Caller, reply: Reply): Promise<Reply> {
  const { code = "", holder } = reply.refusal ?? {};
  const game = holder === undefined ? undefined : await loadGame(rt, holder);
  if (!game || game.closed) return reply;
  const title = gameView(game).title(game);
  const player = await rt.people.find(spaceOf(caller.place), caller.user);
  const { isOwn, join } = commandsOf(game).listed?.(game, player ?? "") ?? {};
  if (code === "channel-busy" || isOwn) {
    const back = { label: WORDS.backToIt, url: `#race/${game.id}` };
    return new Refused(code, WORDS.stillOn({ title }), { blocks: [buttons(back)] }).reply;
  }
  const words = sentences(
    WORDS.courseInUse({ title }),
    join ? WORDS.joinThem : WORDS.tryWhenClosed,
  );
  return new Refused(code, words, { blocks: [buttons(join)] }).reply;
}
