import { courseFrom, hopsBetween, RING, stop } from "../chaos/ring.ts";
import type { Channel, Options, Person, Platform, Seen } from "../support/platform.ts";
import { eventually } from "../support/table.ts";
import type { Installation } from "./installation.ts";

/** A game that the release opened. Every game has a channel to itself. */
export interface OldGame {
  readonly id: string;
  readonly channel: Channel;
  /** A shortest route, without its start. */
  readonly route: string[];
  /** The board as the release first posted it. */
  readonly board: Seen;
}

function shortestRoute(from: string, to: string): string[] {
  if (from === to) return [];
  const { links } = RING.articles[from];
  const next = links.find((link) => hopsBetween(link, to) < hopsBetween(from, to));
  return [next, ...shortestRoute(next, to)];
}

/** Picks each title from the panel on a person's screen, as soon as that lists it. */
export async function follow(person: Person, titles: string[]) {
  for (const title of titles) {
    await person.pick(await panelListing(person, title), title);
  }
}

export function panelListing(person: Person, title: string) {
  return eventually(
    async () => {
      const panel = person.screen();
      return (await person.links(panel)).includes(title) ? panel : undefined;
    },
    () => `${person.name} was never offered ${title}, but sees:\n${person.screen()?.text}`,
  );
}

/**
 * One space's life on the release. Labels, words and Redis's keys here are the release's own, and
 * must not follow today's.
 */
export async function foundClub({ redis, now }: Installation, chat: Platform) {
  const space = await chat.space();
  const name = `${chat.name}:${space.id}`;
  const [ann, bob, cyd, dee, eve, fay, gus, hal, ivy] = "Ann Bob Cyd Dee Eve Fay Gus Hal Ivy"
    .split(" ")
    .map((who) => space.person(who));
  const admin = space.person("Admin", { admin: true });
  const games: OldGame[] = [];

  async function openings() {
    const logs = await redis.keys("wikirace:log:*");
    return (await Promise.all(logs.map((log) => redis.lindex(log, 0)))).map((line) =>
      JSON.parse(line),
    );
  }

  async function open(host: Person, command: string, options?: Options): Promise<OldGame> {
    const channel = space.channel();
    const reply = await host.command(channel, command, options);
    const board = await eventually(
      () => channel.messages()[0],
      () => `/${command} posted no board, and said: ${reply.text}`,
    );
    const { id, course } = (await openings()).find(({ place }) => place.channel === channel.id);
    const route = course ? shortestRoute(course.start, course.target) : [];
    games.push({ id, channel, board, route });
    return { id, channel, board, route };
  }

  async function race(players: Person[], options?: Options) {
    const game = await open(players[0], "race", options);
    for (const player of players) await player.press(game.board, "Join");
    await players[0].press(game.board, "Go");
    return game;
  }

  /** Hal and Ivy have played a match's first round, and both have the second's panel. */
  async function openMatch() {
    const match = await open(hal, "match", { rounds: 2, minutes: 15 });
    const offering = (label: string) =>
      eventually(
        () => match.channel.messages().findLast(({ buttons }) => buttons[label]),
        () => `The match never offered ${label}.`,
      );
    async function enterRound(number: number): Promise<OldGame> {
      const { id, course } = await eventually(
        async () =>
          (await openings()).find(
            ({ round }) => round?.match === match.id && round.number === number,
          ),
        () => `Round ${number} never opened.`,
      );
      const board = await offering("Play");
      for (const player of [hal, ivy]) await player.press(board, "Play");
      return {
        id,
        board,
        channel: match.channel,
        route: shortestRoute(course.start, course.target),
      };
    }
    await ivy.press(match.board, "Join");
    await hal.press(match.board, "Start");
    const first = await enterRound(1);
    await panelListing(ivy, first.route[0]);
    await Promise.all([follow(hal, first.route), giveUp(ivy)]);
    await hal.press(await offering("Next round"), "Next round");
    return { match, round: await enterRound(2) };
  }

  async function giveUp(person: Person) {
    await person.press(await person.press(person.screen(), "Give up"), "Give up");
  }

  return {
    chat,
    name,
    games,
    people: { ann, bob, cyd, dee, eve, fay, gus, hal, ivy, admin },

    /** Ann and Bob win and lose a daily, and she begins a streak. */
    async playYesterday() {
      // The daily changes half a day from now, so never during the test.
      const hour = String((new Date(now()).getUTCHours() + 12) % 24);
      const settings = { "daily-hour": hour, "hop-limit": "8", ban: stop(899) };
      await admin.command(space.channel(), "settings", settings);
      const daily = await open(ann, "daily");
      await follow(ann, daily.route);
      await bob.press(daily.board, "Join");
      await giveUp(bob);
    },

    /** Three rated races, two friendly ones, a cancelled one and a hunt. Gives the friendly that Jev won. */
    async playToday() {
      const rated = await race([ann, bob, cyd]);
      await Promise.all([follow(ann, rated.route), follow(bob, rated.route), giveUp(cyd)]);
      // With the daily, these pass the three results that scored in a day.
      for (const host of [dee, eve]) {
        const { route } = await race([host, ann]);
        await Promise.all([giveUp(host), follow(ann, route)]);
      }
      const friendly = await race([ann, bob], courseFrom(200));
      await Promise.all([giveUp(ann), giveUp(bob)]);
      await follow(ann, (await race([ann], courseFrom(250))).route);
      const cancelled = await race([bob], courseFrom(300));
      await bob.command(cancelled.channel, "cancel");
      await open(bob, "ask", { question: "What is this stop?", site: stop(7) });
      return friendly;
    },

    /** With the model failing, this is void. */
    watch: () => open(cyd, "race", { ...courseFrom(400), watch: true }),

    async forgetCyd() {
      await cyd.press(await cyd.command(space.channel(), "forget"), "Erase my data");
    },

    /** In a live race, a challenge, a daily and any match, someone is part-way, with a panel open. */
    async leaveOpen(hasMatches: boolean) {
      const { match, round } = hasMatches ? await openMatch() : {};
      const [live, challenge, daily] = await Promise.all([
        race([dee, eve], courseFrom(500)),
        open(fay, "challenge", { ...courseFrom(600), opponent: gus }),
        open(ann, "daily"),
      ]);
      const firstHop = async (person: Person, { route }: OldGame) => {
        await follow(person, route.slice(0, 1));
        await panelListing(person, route[1]);
      };
      await Promise.all([
        firstHop(dee, live),
        firstHop(eve, live),
        firstHop(fay, challenge),
        firstHop(ann, daily),
        ...(round ? [firstHop(hal, round), firstHop(ivy, round)] : []),
      ]);
      return { live, challenge, daily, match, round };
    },
  };
}

export type Club = Awaited<ReturnType<typeof foundClub>>;
