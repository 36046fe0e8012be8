import { foldText } from "../../core/fold-text.ts";
import { titleOf } from "../../core/games/race/cards/course.ts";
import { runOf } from "../../core/games/race/modes/index.ts";
import { isRunning, type Race, whyForFun } from "../../core/games/race/race.ts";
import { seenBy } from "../../core/games/race/sealing.ts";
import { spaceOf } from "../../core/place.ts";
import { withoutQualifier } from "../../core/wiki/titles.ts";
import { openRaces } from "../../jobs/games/referee.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import type { Caller } from "../command.ts";
import { Refused } from "../refusals.ts";
import { RACE_REPLIES } from "./words.ts";

/** What a watch or a hunt would look into. */
interface Peek {
  readonly lang: string;
  /** The canonical titles of the articles that it starts on. */
  readonly starts: readonly string[];
  readonly question?: string;
}

/** Refuses to send a racer ahead on behalf of a player who is part-way through a run that counts. */
export async function checkNoPeeking(rt: Runtime, caller: Caller, peek: Peek): Promise<void> {
  const space = spaceOf(caller.place);
  const player = await rt.people.find(space, caller.user);
  const race = player && (await openRaces(rt, space)).find((open) => wouldHelp(open, player, peek));
  if (race) throw new Refused("mid-run", RACE_REPLIES.midRun({ title: titleOf(seenBy(race)) }));
}

export function wouldHelp(
  race: Race,
  player: string,
  { lang, starts, question = "" }: Peek,
): boolean {
  const run = runOf(race, player);
  if (!run || !isRunning(run) || run.exclusion || whyForFun(race)) return false;
  // Any question could be the clue, and to refuse only those that name the target would confirm a guess.
  if (race.rules.secretTarget && question) return true;
  const { start, target } = seenBy(race, player).course;
  const pages = [start, ...run.hops.map(({ to }) => to)];
  const words = (text: string): string =>
    ` ${foldText(text)
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .trim()} `;
  const named = words(withoutQualifier(target));
  // Some scripts put no spaces between words.
  const unspaced = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(named);
  const names = question !== "" && words(question).includes(unspaced ? named.trim() : named);
  return names || (lang === race.course.lang && starts.some((title) => pages.includes(title)));
}
