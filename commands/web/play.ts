import { type Button, buttons, say, wordCard } from "../../core/cards/card.ts";
import { type Click, readClick } from "../../core/cards/click.ts";
import { titleOf } from "../../core/games/race/cards/board.ts";
import { rulesOf } from "../../core/games/race/kinds.ts";
import { presentRace } from "../../core/games/race/present.ts";
import { isRunning, type Race } from "../../core/games/race/race.ts";
import { gameView } from "../../core/games/views.ts";
import { hasChannel, spaceOf } from "../../core/place.ts";
import { english } from "../../core/words/text.ts";
import { act, loadGame, loadRace } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { channelClaim } from "../../jobs/store/claims.ts";
import { gameIdFor } from "../admission.ts";
import { wholeGameId } from "../browser-links.ts";
import type { Caller, Command, Commands, Reply } from "../command.ts";
import { guarded } from "../failures.ts";
import { cancelById } from "../race/cancel.ts";
import { Refused } from "../refusals.ts";
import { inviteGuests, removeGuest } from "./guests.ts";
import { withDistinctName } from "./names.ts";
import { buttonsFor, gameOfCard } from "./offers.ts";
import type { PageReply } from "./view.ts";
import { gameInReach, mayClick, type Viewer, withUsableButtons } from "./viewer.ts";

/** What a browser can do: a command, a click, or a host's act that names its game. */
export type PageAction =
  | Exclude<Command, { name: "cancel" }>
  | { readonly name: "cancel"; readonly game?: string }
  | { readonly name: "invite"; readonly game: string }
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
    if (action.name === "cancel" && action.game) return cancelById(rt, caller, action.game);
    const reply = await (action.name === "click"
      ? commands.click(caller, action.click)
      : commands.run(caller, action));
    if (reply.refusal) return inPageWords(rt, caller, reply);

    const race = reply.game === undefined ? undefined : await loadRace(rt, reply.game);
    if (!race || hasChannel(race)) return reply;
    const clickedIn = click && "game" in click ? click.game : undefined;
    if (race.starter !== undefined && race.id !== clickedIn) {
      await rt.web.setLatest(spaceOf(race.place), race.id);
    }
    await closeJoinsOnceHostMoves(rt, race);
    return reply;
  });
}

/** A reply as the page gets it: a round is its match, and a seat has only the buttons that it may use. */
export async function pageReplyOf(rt: Runtime, viewer: Viewer, reply: Reply): Promise<PageReply> {
  const { panel, refusal } = reply;
  const [race, player = ""] = await Promise.all([
    reply.game === undefined ? undefined : loadRace(rt, reply.game),
    panel ? rt.people.find(spaceOf(viewer.place), viewer.user) : undefined,
  ]);
  const run = race?.runs.get(player);
  return {
    card: wordCard(
      withUsableButtons(reply.card, (click) => mayClick(viewer, click)),
      rt.locale,
    ),
    panel,
    game: race ? wholeGameId(race) : reply.game,
    refusal,
    loading: reply.next !== undefined,
    over: panel && (race?.closed !== undefined || !run || !isRunning(run)),
  };
}

async function checkSeatMay(rt: Runtime, viewer: Viewer, click: Click | undefined): Promise<void> {
  const id = click && ("game" in click ? click.game : "match" in click && click.match);
  if (id && mayClick(viewer, click) && (await gameInReach(rt, viewer, id))) return;
  throw new Refused("only-a-seat", "This link is for playing one game, and cannot do that.");
}

async function host(
  rt: Runtime,
  viewer: Viewer,
  action: Extract<PageAction, { name: "invite" | "remove" }>,
): Promise<Reply> {
  const done = (summary: string): Reply => ({ card: { summary, blocks: [] } });
  if (action.name === "invite") {
    await inviteGuests(rt, viewer, action.game);
    return done("Anyone with the link can join. The game is now friendly.");
  }
  await removeGuest(rt, viewer, action.game, action.guest);
  return done("Removed. The old link no longer works, so send others the new one.");
}

/** So a host can wait for friends as long as it takes, and one who plays alone waits for nobody. */
async function closeJoinsOnceHostMoves(rt: Runtime, race: Race): Promise<void> {
  const run = race.runs.get(race.starter ?? "");
  const moved = run && (run.hops.length > 0 || run.picked || !isRunning(run));
  if (moved && race.joinable && rulesOf(race).realTime) {
    await act(rt, race, { do: "go", runner: run.runner });
  }
}

/** A refusal that points to another game, without a chat's words or a button that would fail. */
async function inPageWords(rt: Runtime, caller: Caller, reply: Reply): Promise<Reply> {
  const space = spaceOf(caller.place);
  const code = reply.refusal?.code;
  if (code !== "channel-busy" && code !== "course-busy") return reply;
  const id =
    code === "channel-busy"
      ? await rt.claims.holder(space, channelClaim(caller.place.channel))
      : gameOfCard(reply.card);
  const game = id === undefined ? undefined : await loadGame(rt, id);
  if (!game || game.closed) return reply;

  const player = await rt.people.find(space, caller.user);
  const refuse = (words: string, ...row: Button[]): Reply =>
    new Refused(code, words, { blocks: row.length > 0 ? [buttons(...row)] : [] }).reply;
  if (code === "channel-busy" || (game.type === "race" && game.runs.has(player ?? ""))) {
    const back = { label: "Back to it", url: `#race/${game.id}` };
    return refuse(`Your ${game.type} is still on: ${english(gameView(game).title(game))}.`, back);
  }
  if (game.type !== "race") return refuse("A match is using that course. Try again in a while.");
  const offered = buttonsFor(presentRace(game, player));
  const advice = offered.length > 0 ? "You can join them." : "Try again when it closes.";
  return refuse(`Someone is already racing there: ${titleOf(game)}. ${advice}`, ...offered);
}
