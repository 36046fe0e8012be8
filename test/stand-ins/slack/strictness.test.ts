import { once } from "node:events";
import { expect, it, onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { startSlackStandIn, violationsOf } from "./index.ts";

const plain = (text) => ({ type: "plain_text", text, emoji: false });
const note = (text) => ({ type: "context", elements: [plain(text)] });
const button = (label, action_id = "a") => ({
  type: "button",
  action_id,
  text: plain(label),
  value: "v",
});
const row = (...elements) => ({ type: "actions", elements });
const rich = (...elements) => ({
  type: "rich_text",
  elements: [{ type: "rich_text_section", elements }],
});
const select = (n) => ({
  type: "static_select",
  action_id: "s",
  options: Array.from({ length: n }, (_, i) => ({ text: plain(`o${i}`), value: `${i}` })),
});
const view = { type: "modal", title: plain("Title"), blocks: [note("a")] };

/** A client with no manners, and a command that waits for it. */
async function setUp(options = {}) {
  const clock = { ms: Date.now() };
  const slack = await startSlackStandIn({ install: "token", now: () => clock.ms, ...options });
  onTestFinished(() => slack.close());
  const space = await slack.space();
  const channel = space.channel();
  async function call(method, args = {}, token = slack.env.SLACK_BOT_TOKEN) {
    const fields = Object.entries({ channel: channel.id, ...args, token }).map(([name, value]) => [
      name,
      typeof value === "object" ? JSON.stringify(value) : value,
    ]);
    const body = new URLSearchParams(fields);
    return (await fetch(slack.env.SLACK_API_URL + method, { method: "POST", body })).json();
  }
  const socket = new WebSocket(
    (await call("apps.connections.open", {}, slack.env.SLACK_APP_TOKEN)).url,
  );
  await once(socket, "message");
  async function command() {
    const outcome = space
      .person("Player")
      .command(channel, "help")
      .catch(({ message }) => message);
    const { payload } = JSON.parse((await once(socket, "message"))[0]);
    return { ...payload, outcome };
  }
  return { slack, clock, channel, call, command };
}

it.each([
  ["no blocks", [], [note("a")]],
  ["51 blocks", Array(51).fill(note("a")), Array(50).fill(note("a"))],
  ["a long label", [row(button("a".repeat(76)))], [row(button("a".repeat(75)))]],
  ["a repeated action_id", [row(button("a"), button("b"))], [row(button("a"), button("b", "b"))]],
  ["101 options", [row(select(101))], [row(select(100))]],
  ["an empty run", [rich({ type: "text", text: "" })], [rich({ type: "text", text: "a" })]],
  [
    "a ping",
    [rich({ type: "broadcast", range: "channel" })],
    [rich({ type: "text", text: "<!here>" })],
  ],
  ["unescaped text", [note("<!here>")], [note("&lt;!here&gt;")]],
  ["too much text", Array(5).fill(note("a".repeat(3000))), Array(4).fill(note("a".repeat(3000)))],
])("refuses %s", (_name, bad, good) => {
  expect(violationsOf(bad, "message")).not.toEqual([]);
  expect(violationsOf(good, "message")).toEqual([]);
});

it.each([
  ["<!channel>", "pings"],
  ["https://example.com", "unfurl"],
  ["M*A*S*H", "formatted"],
  [":smile:", "emoji"],
])("refuses a notification of %s", async (text, fault) => {
  const { slack, channel, call } = await setUp();
  expect((await call("chat.postMessage", { text, blocks: [note("a")] })).ok).toBe(false);
  expect(slack.violations).toEqual([expect.stringContaining(fault)]);
  expect(channel.messages()).toEqual([]);
});

it("refuses a wrong token, a flood, and a channel that the bot is not in", async () => {
  const { channel, call } = await setUp({ rates: true });
  const message = { text: "a", blocks: [note("a")] };
  expect((await call("chat.postMessage", message, "xoxb-wrong")).error).toBe("invalid_auth");
  const { ts } = await call("chat.postMessage", message);
  const edits = await Promise.all(
    Array.from({ length: 51 }, () => call("chat.update", { ...message, ts })),
  );
  expect(edits.flatMap(({ error }) => error ?? [])).toEqual(["ratelimited"]);
  channel.shutOut();
  expect((await call("chat.postMessage", message)).error).toBe("not_in_channel");
});

it("takes a trigger once and for 3 s, and an update only of the latest view", async () => {
  const { clock, call, command } = await setUp();
  const { trigger_id } = await command();
  const { id, hash } = (await call("views.open", { trigger_id, view })).view;
  expect((await call("views.open", { trigger_id, view })).error).toBe("exchanged_trigger_id");
  expect((await call("views.update", { view_id: id, hash, view })).ok).toBe(true);
  expect((await call("views.update", { view_id: id, hash, view })).error).toBe("hash_conflict");
  const late = await command();
  clock.ms += 3001;
  expect((await call("views.open", { trigger_id: late.trigger_id, view })).error).toBe(
    "expired_trigger_id",
  );
});

it("takes a response_url five times and for 30 minutes", async () => {
  const { clock, command } = await setUp();
  const body = JSON.stringify({ text: "a", blocks: [note("a")] });
  const respond = async ({ response_url }) =>
    (await fetch(response_url, { method: "POST", body })).status;
  const [first, second] = [await command(), await command()];
  const statuses = [];
  for (let i = 0; i < 6; i++) statuses.push(await respond(first));
  expect(statuses).toEqual([200, 200, 200, 200, 200, 404]);
  clock.ms += 31 * 60_000;
  expect(await respond(second)).toBe(404);
});

it("fails a command that is not acknowledged", async () => {
  const { command } = await setUp();
  expect(await (await command()).outcome).toContain("did not acknowledge");
});
