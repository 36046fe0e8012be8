import { homeViolations, messageViolations, type View, viewViolations } from "./block-rules.ts";
import { controlsOf, mentionedIn, see } from "./reading.ts";
import {
  APP,
  hashOf,
  insist,
  Refusal,
  type Room,
  type Surface,
  type Workspace,
  type World,
} from "./world.ts";

export type Args = Record<string, string | undefined>;

interface Method {
  readonly scope?: string;
  readonly perMinute?: number;
  call(args: Args, workspace: Workspace, world: World): object;
}

const TRIGGER_MS = 3000;

/** Slack may give fewer messages than were asked for. Unlisted apps get this many. */
const HISTORY_PAGE = 15;

let posted = 0;

function roomOf({ channel = "" }: Args, workspace: Workspace, joined = true): Room {
  const room = workspace.channels.get(channel);
  if (!room) throw new Refusal("channel_not_found");
  if (joined && !room.hasBot) throw new Refusal("not_in_channel");
  return room;
}

function messageOf(args: Args, workspace: Workspace): Surface {
  const message = roomOf(args, workspace).messages.get(args.ts ?? "");
  if (!message) throw new Refusal("message_not_found");
  return message;
}

function contentOf(args: Args, world: World, isNew: boolean) {
  const content = { text: args.text ?? "", blocks: JSON.parse(args.blocks ?? "[]") };
  insist(world, "invalid_blocks", () => messageViolations({ ...args, ...content }, isNew));
  return content;
}

function page(messages: Surface[], args: Args) {
  const since = messages.filter(({ id }) => Number(id) > Number(args.oldest ?? 0));
  const from = Number(args.cursor ?? 0);
  const to = from + Math.min(HISTORY_PAGE, Number(args.limit ?? 100));
  return {
    messages: since.slice(from, to).map(({ id, metadata, versions }) => ({
      type: "message",
      ts: id,
      ...versions.at(-1),
      ...(args.include_all_metadata === "true" && { metadata }),
    })),
    has_more: to < since.length,
    response_metadata: { next_cursor: to < since.length ? String(to) : "" },
  };
}

export function redraw(world: World, modal: Surface, view: View): void {
  const keepsPick = () => controlsOf(view).some(({ block_id }) => block_id === modal.pickedIn);
  insist(world, "invalid_arguments", () => viewViolations(view));
  if (world.validate && keepsPick()) world.violations.push("a select keeps the last page's pick");
  modal.versions.push(view);
  modal.files?.push(...(modal.owner?.inbox.splice(0) ?? []));
  if (modal.owner) modal.owner.screen = modal;
}

export const METHODS: Record<string, Method> = {
  "auth.test": {
    call: (_args, { id }) => ({
      team: `Workspace ${id}`,
      team_id: id,
      user: "wikirace",
      user_id: APP.botUser,
      bot_id: "B0WIKIRACE",
    }),
  },
  "chat.postMessage": {
    scope: "chat:write",
    call(args, workspace, world) {
      const room = roomOf(args, workspace);
      const thread = args.thread_ts;
      if (thread && !room.messages.has(thread)) throw new Refusal("cannot_reply_to_message");
      if (thread && room.threadsRefused)
        throw new Refusal("restricted_action_non_threadable_channel");
      const content = contentOf(args, world, true);
      const [versions, pinged] = [[content], mentionedIn(content)];
      const metadata = args.metadata && JSON.parse(args.metadata);
      const id = `${Math.floor(world.now() / 1000)}.${String(++posted % 1e6).padStart(6, "0")}`;
      room.messages.set(id, { id, kind: "message", room, versions, thread, metadata, pinged });
      return { channel: room.id, ts: id };
    },
  },
  "chat.update": {
    scope: "chat:write",
    perMinute: 50,
    call(args, workspace, world) {
      messageOf(args, workspace).versions.push(contentOf(args, world, false));
      return { channel: args.channel, ts: args.ts };
    },
  },
  "chat.delete": {
    scope: "chat:write",
    perMinute: 50,
    call(args, workspace) {
      const { room, id } = messageOf(args, workspace);
      room.messages.delete(id);
      return { channel: room.id, ts: id };
    },
  },
  "conversations.history": {
    scope: "channels:history",
    perMinute: 50,
    call(args, workspace) {
      const all = [...roomOf(args, workspace).messages.values()];
      return page(all.filter(({ thread }) => !thread).reverse(), args);
    },
  },
  "conversations.replies": {
    scope: "channels:history",
    perMinute: 50,
    call(args, workspace) {
      const { messages } = roomOf(args, workspace);
      if (!messages.has(args.ts ?? "")) throw new Refusal("thread_not_found");
      return page(
        [...messages.values()].filter(({ id, thread }) => (thread ?? id) === args.ts),
        args,
      );
    },
  },
  "conversations.info": {
    scope: "channels:read",
    perMinute: 50,
    call(args, workspace) {
      const { id, hasBot } = roomOf(args, workspace, false);
      return { channel: { id, is_channel: true, is_member: hasBot } };
    },
  },
  "users.info": {
    scope: "users:read",
    perMinute: 100,
    call({ user = "", include_locale }, { members }) {
      const member = members.get(user);
      if (!member) throw new Refusal("user_not_found");
      const profile = { display_name: member.name, real_name: member.name };
      const locale = String(include_locale) === "true" ? member.locale : undefined;
      return { user: { id: user, is_admin: member.admin, is_owner: false, profile, locale } };
    },
  },
  "usergroups.users.list": {
    scope: "usergroups:read",
    perMinute: 20,
    call({ usergroup = "" }, { groups }) {
      const group = groups.get(usergroup);
      if (!group) throw new Refusal("no_such_subteam");
      return { users: group.users };
    },
  },
  "conversations.open": {
    scope: "im:write",
    perMinute: 50,
    call({ users = "" }, { members }) {
      if (!members.has(users)) throw new Refusal("user_not_found");
      return { channel: { id: `D${users}` } };
    },
  },
  "files.getUploadURLExternal": {
    scope: "files:write",
    perMinute: 100,
    call({ filename: name, length }, _workspace, world) {
      if (!name || !(Number(length) > 1)) throw new Refusal("invalid_arguments");
      const id = world.nextId("F");
      world.uploads.set(id, { name, length: Number(length) });
      return { file_id: id, upload_url: `${world.url}/upload/${id}` };
    },
  },
  "files.completeUploadExternal": {
    scope: "files:write",
    perMinute: 100,
    call({ files = "[]", channel_id = "" }, { members }, world) {
      const reader = channel_id.startsWith("D") ? members.get(channel_id.slice(1)) : undefined;
      insist(world, "invalid_arguments", () =>
        reader ? [] : ["a file is not in a direct message"],
      );
      for (const { id } of JSON.parse(files)) {
        const { name = "", content } = world.uploads.get(id) ?? {};
        if (content === undefined) throw new Refusal("file_not_found");
        world.uploads.delete(id);
        reader?.inbox.push({ name, content });
      }
      return { files: JSON.parse(files) };
    },
  },
  "views.publish": {
    perMinute: 100,
    call(args, workspace, world) {
      const owner = workspace.members.get(args.user_id ?? "");
      if (!owner) throw new Refusal("user_not_found");
      const view = JSON.parse(args.view ?? "{}");
      insist(world, "invalid_arguments", () => homeViolations(view));
      const room = { id: `D${owner.id}`, workspace, messages: new Map(), hasBot: true };
      const id = world.nextId("V");
      owner.onHome?.({ id, kind: "home", room, owner, versions: [view] });
      return { view: { id } };
    },
  },
  "views.open": {
    perMinute: 100,
    call(args, workspace, world) {
      const interaction = world.interactions.get(args.trigger_id ?? "");
      if (interaction?.room.workspace !== workspace) throw new Refusal("invalid_trigger_id");
      if (interaction.triggered) {
        world.violations.push("a trigger was used twice");
        throw new Refusal("exchanged_trigger_id");
      }
      if (world.now() - interaction.at > TRIGGER_MS) throw new Refusal("expired_trigger_id");
      const { room, member: owner } = interaction;
      const modal: Surface = {
        id: world.nextId("V"),
        kind: "modal",
        room,
        owner,
        versions: [],
        waiting: [],
        files: [],
      };
      redraw(world, modal, JSON.parse(args.view ?? "{}"));
      interaction.triggered = true;
      world.modals.set(modal.id, modal);
      interaction.shown(see(modal));
      return { view: { id: modal.id, hash: hashOf(modal) } };
    },
  },
  "views.update": {
    perMinute: 100,
    call(args, workspace, world) {
      const modal = world.modals.get(args.view_id ?? "");
      if (modal?.room.workspace !== workspace) throw new Refusal("not_found");
      if (args.hash && args.hash !== hashOf(modal)) throw new Refusal("hash_conflict");
      redraw(world, modal, JSON.parse(args.view ?? "{}"));
      modal.waiting?.shift()?.shown(see(modal));
      return { view: { id: modal.id, hash: hashOf(modal) } };
    },
  },
};
