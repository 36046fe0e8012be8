import { expect, onTestFinished, test } from "vitest";
import { fetchApplication } from "../../bot/discord/application.ts";
import { discordRest } from "../../bot/discord/rest.ts";
import { registerCommands } from "../../bot/discord/slash-commands.ts";
import { readSettings } from "../../bot/settings.ts";
import { COMMAND_WORDS } from "../../commands/table/words.ts";
import { startDiscordStandIn } from "../stand-ins/discord/index.ts";
import { LOCALES, said } from "../support/locales.ts";

test("Discord takes the descriptions in every language, and is told again only when one changes", async () => {
  const discord = await startDiscordStandIn();
  onTestFinished(() => discord.close());
  const rest = discordRest(readSettings(discord.env));
  const { id } = await fetchApplication(rest);
  await registerCommands(rest, id, LOCALES);
  await registerCommands(rest, id, LOCALES);
  expect(discord.registrations()).toBe(1);

  const { body } = await rest("GET", `/applications/${id}/commands?with_localizations=true`);
  const tags = ["de", "es-ES", "es-419", "fr", "pt-BR", "ja"];
  expect(body.find(({ name }) => name === "race").description_localizations).toEqual(
    Object.fromEntries(tags.map((tag) => [tag, said(tag, COMMAND_WORDS.race)])),
  );
  await registerCommands(rest, id, LOCALES.slice(0, -1));
  expect([discord.registrations(), discord.violations]).toEqual([2, []]);
});
