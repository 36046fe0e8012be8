import { afterAll, expect, test, vi } from "vitest";
import { onBothPlatforms } from "../support/world.ts";

// Test files share their modules, so this one loads its own, and leaves none behind.
vi.hoisted(() => vi.resetModules());
afterAll(() => {
  vi.doUnmock("../../commands/hunt/commands.ts");
  vi.resetModules();
});

// Commands that only this test declares, with every kind of option. Each says what it was given.
vi.mock("../../commands/hunt/commands.ts", async (original) => {
  const { say } = await import("../../core/cards/card.ts");
  const run = async (_rt, _caller, given) => ({ card: say(JSON.stringify(given)) });
  const option = (kind, more = {}) => ({ kind, description: `A ${kind}`, ...more });
  const complete = async (_rt, _caller, typed) => [{ value: `${typed}7`, label: "Tea → Moon" }];
  const action = (name, options) => ({
    name: `admin ${name}`,
    description: `Does ${name}`,
    group: "For admins",
    only: { who: "admins", refusal: "Ask an admin." },
    options,
    run,
  });
  const added = [
    action("strike", {
      user: option("person"),
      game: option("text", { unnamed: true, required: "Name a game.", complete }),
    }),
    action("recount", {}),
    {
      name: "party",
      description: "Throws a party",
      options: {
        at: option("text"),
        ping: option("role"),
        guests: option("mentions"),
        room: option("channel"),
        cakes: option("number"),
        loud: option("flag"),
      },
      run,
    },
  ];
  return { HUNT_COMMANDS: [...(await original()).HUNT_COMMANDS, ...added] };
});

onBothPlatforms((world) => {
  const given = async (reply) => JSON.parse((await reply).text);

  test("every kind of option reaches its handler alike", async () => {
    const { ann, channel } = await world.table();
    const options = {
      at: "Friday 20:00",
      ping: "<@&123>",
      guests: `<@${ann.id}> <@&456>`,
      room: `<#${channel.id}>`,
      cakes: 3,
      loud: true,
    };
    const read = await given(ann.command(channel, "party", options));
    expect(read).toEqual({ ...options, name: "party", cakes: "3" });
  });

  test("a subcommand runs for those who may run it", async () => {
    const { ann, admin, channel } = await world.table();
    const options = { game: "G1", user: ann };
    expect(await given(admin.command(channel, "admin strike", options))).toEqual({
      name: "admin strike",
      game: "G1",
      user: { user: ann.id, name: ann.name },
    });
    expect((await ann.command(channel, "admin recount")).text).toBe("Ask an admin.");
  });

  test("the help lists them", async () => {
    const { ann, channel } = await world.table();
    const { text } = await ann.press(await ann.command(channel, "help"), "Commands");
    expect(text).toMatch(/\/(race )?party · Throws a party/);
    expect(text).toMatch(/\/race.admin recount · Does recount/);
  });

  test("someone who is halfway through a subcommand is helped on", async () => {
    const { admin, channel } = await world.table();
    if (world.chat.name === "discord") {
      const found = await admin.autocomplete(channel, "admin strike", { game: "G" }, "game");
      expect(found).toEqual([{ name: "Tea → Moon", value: "G7" }]);
    } else {
      expect((await admin.slash(channel, "admin")).text).toContain("/race admin recount");
      expect((await admin.slash(channel, "admin strike")).text).toBe("Name a game.");
      expect((await given(admin.slash(channel, "Admin Strike G7"))).game).toBe("G7");
    }
  });
});
