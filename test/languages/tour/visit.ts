import { expect } from "vitest";
import { SLACK_WORDS } from "../../../bot/slack/words.ts";
import { nearestLocale } from "../../../core/words/locales.ts";
import { inWords } from "../../../core/words/text.ts";
import { loadRace } from "../../../jobs/games/referee.ts";
import { gameOf, shortest } from "../../support/drawn.ts";
import type { Channel, Options, Person, Seen } from "../../support/platform.ts";
import { eventually } from "../../support/table.ts";
import type { World } from "../../support/world.ts";
import { createAlbum } from "./album.ts";

export const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];

export type Visit = Awaited<ReturnType<typeof startVisit>>;

/** One feature's part of the tour. */
export type Leg = (visit: Visit) => Promise<void>;

/**
 * People with one locale, in a space that has just added the bot. Ann is its admin. They know
 * buttons by their click ids, and so can play in any language. All that they see goes in the album.
 */
export async function startVisit(world: World, locale: string) {
  const { space, channel } = await world.chat.newcomer();
  const [ann, bob, cyd, dee] = ["Ann", "Bob", "Cyd", "Dee"].map((name) =>
    space.person(name, { locale, admin: name === "Ann" }),
  );
  const channels = [channel];
  const album = createAlbum([ann, bob, cyd, dee], channels);
  const loading = inWords(SLACK_WORDS.loading, nearestLocale(world.bot.runtime.locales, locale));

  // An older private message may be redrawn after the latest reply, and so take over `screen`.
  const replies = new Map<Person, Seen>();
  const replyTo = (person: Person) => replies.get(person) && person.reread(replies.get(person));
  const ownMessages = (person: Person) => [replyTo(person), person.screen()];
  const withButton = (person: Person, verb: string, others: () => Seen[] = () => []) =>
    eventually(
      () => [...ownMessages(person), ...others()].find((seen) => seen && buttonOn(seen, verb)),
      () => `After “${album.cause}”, there is no “${verb}” for:\n${person.screen()?.text}`,
    );
  const panelOf = (person: Person) => withButton(person, "read");

  const visit = {
    ...{ world, space, locale, album, ann, bob, cyd, dee },
    here: channel,
    /** While this is set, nobody waits for the bot's jobs, because a service is holding one up. */
    isHeldUp: false,

    /** Goes on in a channel where no game is open. */
    move(to: Channel = space.channel()) {
      channels.push(to);
      visit.here = to;
    },
    async act(person: Person, what: string, action: () => Promise<Seen>) {
      album.cause = `${person.name} ${what}`;
      replies.set(person, await action());
      album.add(person.name, replies.get(person));
      await expect.poll(() => replyTo(person).text).not.toBe(loading);
      await visit.look();
      album.add(person.name, replyTo(person));
      return replyTo(person);
    },
    async look() {
      if (!visit.isHeldUp) await world.idle();
      album.look();
    },
    async type(person: Person, name: string, options: Options = {}) {
      await world.forgetRates();
      const given = Object.entries(options).map(
        ([option, value]) => ` ${option}:${typeof value === "object" ? `@${value.name}` : value}`,
      );
      return visit.act(person, `types /${name}${given.join("")}`, () =>
        person.command(visit.here, name, options),
      );
    },
    /** The person's screen if it has such a button, or else the channel's latest message that has. */
    find: (person: Person, verb: string) =>
      withButton(person, verb, () => visit.here.messages().toReversed()),
    /** Presses one button for each verb, such as "quit yield", or a pattern for one of several: "enter.*1". */
    async press(person: Person, verbs: string, stale?: Seen) {
      for (const verb of verbs.split(" ")) {
        const on = stale ?? (await visit.find(person, verb));
        const label = buttonOn(on, verb) ?? verb;
        await visit.act(person, `presses [${label}]`, () => person.press(on, label));
      }
      return replyTo(person);
    },
    async hop(person: Person, link: string | number = 0) {
      const panel = await panelOf(person);
      return visit.act(person, "picks a link", () => person.pick(panel, link));
    },
    /** The links of the shortest route, in the race that the person is in. */
    async routeOf(person: Person) {
      const race = await loadRace(world.bot.runtime, gameOf(await panelOf(person)));
      const { graph } = world.bot.runtime.wikis(race.course.lang);
      const route = shortest(world, race);
      return route.slice(1).map((to, at) => graph.linkBetween(route[at], to));
    },
    /** Takes that route, after `detours` hops there and back. */
    async finish(person: Person, detours = 0) {
      const links = await visit.routeOf(person);
      for (let i = 0; i < detours; i++) {
        await visit.hop(person, links[0]);
        await visit.press(person, "back");
      }
      for (const link of links) await visit.hop(person, link);
    },
    async wait(ms: number) {
      album.cause = `${ms / SECOND} s pass`;
      await world.wait(ms);
      await world.swept();
      await visit.look();
    },
  };
  await visit.find(ann, "welcome");
  await visit.look();
  return visit;
}

function buttonOn({ buttons }: Seen, verb: string) {
  return Object.keys(buttons).find((label) => new RegExp(`^${verb}(\\.|$)`).test(buttons[label]));
}
