import { expect, onTestFinished, test } from "vitest";
import { say } from "../../core/cards/card.ts";
import { ENGLISH } from "../../core/words/text.ts";
import { startSlackStandIn } from "../../test/stand-ins/slack/index.ts";
import { readSettings } from "../settings.ts";
import { slackApi } from "./api.ts";
import { withFileSent } from "./files.ts";

const file = { name: "standings.csv", content: "\ufeffZoë,1\r\n" };

test("a file goes in a direct message, or the reply says why it did not", async () => {
  const slack = await startSlackStandIn({ install: "token" });
  onTestFinished(() => slack.close());
  const space = await slack.space();
  const api = slackApi(readSettings(slack.env), undefined);
  const context = {
    api,
    place: { space: space.id },
    user: space.person("Ann").id,
    locale: ENGLISH,
  };
  const told = async () =>
    JSON.stringify((await withFileSent(context, { card: say("Here"), file })).card.blocks);

  expect(await told()).toMatch(/Here.*I sent you standings.csv/);
  expect(slack.requests.at(-1)).toEqual({ method: "files.completeUploadExternal", status: 200 });
  slack.methodFault = () => "500";
  expect(await told()).toContain("did not take the file");
  slack.methodFault = undefined;
  space.dropScope("files:write");
  expect(await told()).toContain("add the scopes files:write and im:write");
  expect(slack.violations).toEqual([]);
});
