import { note, say, text } from "../../core/cards/card.ts";
import { commandName } from "../../core/cards/help.ts";
import { foldText } from "../../core/fold-text.ts";
import { clip } from "../../core/format.ts";
import { startText } from "../../core/games/night/cards.ts";
import { LEAD_MS, weeklyAt } from "../../core/games/night/night.ts";
import { spaceOf } from "../../core/place.ts";
import { sentences, type Text } from "../../core/words/text.ts";
import { openNights, scheduleNight } from "../../jobs/games/night/nights.ts";
import { publicLocale } from "../../jobs/games/open-game.ts";
import type { Runtime } from "../../jobs/runtime.ts";
import { canHost, whoMayHost } from "../admin/hosts.ts";
import { admitted, checkChannel, gameIdFor, withRoom } from "../admission.ts";
import type { Caller, MatchOptions, Reply } from "../command.ts";
import { localeOf } from "../locale.ts";
import { readMatchTerms } from "../match/start.ts";
import { languageOf } from "../options.ts";
import { Refused } from "../refusals.ts";
import { wordedChoices } from "../table/declaration.ts";
import { TYPED_WORDS as TYPED } from "../table/words.ts";
import { readTime } from "./time.ts";
import { NIGHT_REPLIES as WORDS } from "./words.ts";

const MOST_NIGHTS = 5;

/** The options that turn `/match` into a scheduled night. */
export const NIGHT_OPTIONS = {
  at: { kind: "time", description: WORDS.at, alsoCalled: ["when"] },
  repeat: {
    kind: "time",
    description: WORDS.repeat,
    choices: wordedChoices({ weekly: WORDS.weekly, once: WORDS.once }),
    spellings: { weekly: TYPED.weekly, once: TYPED.once, yes: TYPED.on, no: TYPED.off },
  },
  ping: { kind: "role", description: WORDS.ping },
} as const;

export function isForLater({ at, repeat, ping }: MatchOptions): boolean {
  return [at, repeat, ping].some((option) => option !== undefined);
}

/** `/match at:`. Everything is checked before anything is posted. */
export async function scheduleMatch(
  rt: Runtime,
  caller: Caller,
  options: MatchOptions,
): Promise<Reply> {
  const { place } = caller;
  const settings = await checkChannel(rt, caller);
  if (!(await canHost(rt, caller))) {
    throw new Refused("not-host", sentences(WORDS.notYoursToSchedule, whoMayHost(settings)));
  }
  if (options.at === undefined) {
    throw badOption("at", WORDS.needsTime({ option: options.repeat ? "repeat" : "ping" }));
  }
  const { timeZone } = settings;
  const time = readTime(options.at, {
    now: rt.now(),
    timeZone,
    locale: await localeOf(rt, caller),
  });
  if ("problem" in time) throw badOption("at", time.problem);
  const weekly =
    (isWeekly(options.repeat) ?? time.everyWeek) ? weeklyAt(time.at, timeZone) : undefined;
  const role = roleIn(options.ping, caller);

  const night = await withRoom(rt, caller, languageOf(rt, settings, options.lang), async () => {
    const terms = await readMatchTerms(rt, caller, settings, options);
    const starter = await rt.people.enrol(spaceOf(place), caller);
    await checkRoomFor(rt, caller, time.at);
    const plan = {
      id: gameIdFor(caller),
      place,
      starter,
      startsAt: time.at,
      timeZone,
      weekly,
      role,
      locale: publicLocale(rt, settings),
    };
    return admitted(rt, await scheduleNight(rt, { ...plan, terms }));
  });
  const named = (name: "cancel" | "settings"): string => commandName(place.platform, name);
  return {
    card: say(
      WORDS.scheduled({ when: startText(night) }),
      text(weekly && night.terms.courses.length > 0 && WORDS.coursesOnce),
      note(
        sentences(
          WORDS.readIn({ zone: timeZone, command: named("settings") }),
          WORDS.howToCancel({ command: named("cancel") }),
        ),
      ),
    ),
  };
}

function isWeekly(typed: string | undefined): boolean | undefined {
  if (typed === undefined) return undefined;
  const words = foldText(typed)
    .replace(/[^\p{L}\d]+/gu, " ")
    .trim();
  if (/^(weekly|(every |each )?week|yes|true|on)$/.test(words)) return true;
  if (/^(once|never|no|none|false|off)$/.test(words)) return false;
  throw badOption("repeat", WORDS.notARepeat({ typed: clip(typed, 40) }));
}

function roleIn(typed: string | undefined, caller: Caller): string | undefined {
  if (typed === undefined) return undefined;
  const role = /^@?here$/i.test(typed) ? "here" : /^<@&(\w+)>$/.exec(typed)?.[1];
  const problem = role ? caller.whyCannotPing?.(role) : WORDS.notARole({ typed: clip(typed, 40) });
  if (problem) throw badOption("ping", problem);
  return role;
}

async function checkRoomFor(rt: Runtime, { place }: Caller, startsAt: number): Promise<void> {
  const nights = await openNights(rt, spaceOf(place));
  const command = commandName(place.platform, "cancel");
  // The later of the two would wait for the channel in vain.
  const clash = nights.find(
    (night) =>
      night.place.channel === place.channel && Math.abs(night.startsAt - startsAt) <= LEAD_MS,
  );
  if (clash) throw badOption("at", WORDS.clashes({ when: startText(clash), command }));
  if (nights.length >= MOST_NIGHTS) {
    throw new Refused("too-many-open", WORDS.tooMany({ most: MOST_NIGHTS, command }));
  }
}

function badOption(field: string, message: Text): Refused {
  return new Refused("bad-option", message, { field });
}
