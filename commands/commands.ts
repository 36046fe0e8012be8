import { type Click, readClick } from "../core/cards/click.ts";
import { commandName } from "../core/cards/help.ts";
import { foldText } from "../core/fold-text.ts";
import { spaceOf } from "../core/place.ts";
import { inWords, type Locale } from "../core/words/text.ts";
import type { Runtime } from "../jobs/runtime.ts";
import { noteInstalled, noteInstalledOnlyIn } from "./admin/installed.ts";
import { checkNotBarred } from "./admin/moderation/bar.ts";
import { press } from "./buttons.ts";
import { createClickRate } from "./click-rate.ts";
import { type Caller, type Command, type Commands, type Reply, wordReply } from "./command.ts";
import { guarded } from "./failures.ts";
import { localeOf } from "./locale.ts";
import { completeTitle, wikiOf } from "./options.ts";
import { Refused } from "./refusals.ts";
import type { Given, Suggestion } from "./table/declaration.ts";
import { declarationOf } from "./table/table.ts";
import { inEnglish } from "./table/typed-words.ts";
import { INPUT_WORDS as WORDS } from "./table/words.ts";
import { welcomeChannel, welcomeSpace } from "./welcome/welcome.ts";

const MOVES: readonly Click["do"][] = ["pick", "win", "back", "unpick"];

export function createCommands(rt: Runtime): Commands {
  const clickRate = createClickRate(rt.now);
  async function answer(
    caller: Caller,
    work: (locale: Locale) => Promise<Reply>,
  ): Promise<Reply<string>> {
    const locale = await localeOf(rt, caller);
    return wordReply(await guarded(rt, () => work(locale)), locale);
  }
  const unwelcomed = (err: unknown): void => rt.log.error({ err }, "could not post a welcome");

  return {
    localeOf: (caller) => localeOf(rt, caller),
    locales: rt.locales,
    run: (caller, command) => answer(caller, (locale) => run(rt, caller, command, locale)),
    click: (caller, written, typed) =>
      answer(caller, async () => {
        const clicked = readClick(written);
        if (!clicked) throw unknownButton(caller);
        clickRate(caller, MOVES.includes(clicked.do) ? "move" : "other");
        await checkNotBarred(rt, caller, clicked.do);
        return press(rt, caller, clicked, typed);
      }),
    suggest: (caller, command, option) => suggest(rt, caller, command, option).catch(() => []),
    complete: (place, typed, lang) => completeTitle(rt, { place }, typed, lang).catch(() => []),
    areArticles: (place, typed, lang) =>
      wikiOf(rt, { place }, lang)
        .then(async (wiki) => (await wiki.canonical(typed)).map((title) => title !== undefined))
        .catch(() => undefined),
    installed: (place, present) =>
      noteInstalled(rt, spaceOf(place), present).catch((err) =>
        rt.log.error({ space: spaceOf(place), present, err }, "could not note an installation"),
      ),
    added: (place, addedAt) => welcomeSpace(rt, place, addedAt).catch(unwelcomed),
    invited: (place) => welcomeChannel(rt, place).catch(unwelcomed),
    installedOnlyIn: (platform, spaces) =>
      noteInstalledOnlyIn(rt, platform, spaces).catch((err) =>
        rt.log.error({ platform, err }, "could not note the installations"),
      ),
  };
}

async function run(rt: Runtime, caller: Caller, command: Command, locale: Locale): Promise<Reply> {
  const declared = declarationOf(command.name);
  if (!declared) throw new Error(`No command is called ${command.name}.`);
  if (declared.only && !(await caller.isAdmin())) {
    throw new Refused("not-admin", declared.only.refusal);
  }
  await checkNotBarred(rt, caller, declared.name);
  return declared.run(rt, caller, inEnglish(declared, command, locale));
}

async function suggest(
  rt: Runtime,
  caller: Caller,
  given: Given & Pick<Command, "name">,
  option: string,
): Promise<Suggestion<string>[]> {
  const locale = await localeOf(rt, caller);
  const { choices = [], complete } = declarationOf(given.name)?.options[option] ?? {};
  const typed = String(given[option] ?? "");
  const worded = ({ value, label }: Suggestion): Suggestion<string> => ({
    value,
    label: inWords(label, locale),
  });
  const matches = ({ value, label }: Suggestion<string>): boolean =>
    [value, label].some((words) => foldText(words).includes(foldText(typed)));
  const completed = (await complete?.(rt, caller, typed, given)) ?? [];
  return [...choices.map(worded).filter(matches), ...completed.map(worded)];
}

function unknownButton({ place: { platform } }: Caller): Refused {
  const message =
    platform === "web"
      ? WORDS.unknownButtonOnPage
      : WORDS.unknownButton({ command: commandName(platform, "help") });
  return new Refused("bad-click", message);
}
