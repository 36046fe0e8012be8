import type { CallKind, Fault, Platform, PlatformOptions, Seen } from "../../support/platform.ts";
import type { Block, View } from "./block-rules.ts";

/** What the app's own pages at api.slack.com would show. */
export const APP = {
  id: "A0WIKIRACE",
  botUser: "U0WIKIRACE",
  appToken: "xapp-1-stand-in",
  signingSecret: "stand-in-signing-secret",
  clientId: "1234.5678",
  clientSecret: "stand-in-client-secret",
};

export interface Workspace {
  readonly id: string;
  /** Undefined until the app is installed, and after it is removed. */
  token: string | undefined;
  scopes: string[];
  readonly members: Map<string, Member>;
  readonly channels: Map<string, Room>;
  readonly groups: Map<string, { name: string; users: string[] }>;
  /** When each rate was last used. */
  readonly uses: Map<string, number[]>;
  historyLimited?: boolean;
}

export interface Member {
  readonly id: string;
  readonly name: string;
  readonly admin: boolean;
  readonly locale: string;
  /** The last private thing shown. */
  screen?: Surface | undefined;
  /** The files sent to them directly since their last private reply. */
  readonly inbox: Seen["files"];
  /** Called when their Home tab is drawn. */
  onHome?: (home: Surface) => void;
}

export interface Room {
  readonly id: string;
  readonly workspace: Workspace;
  readonly messages: Map<string, Surface>;
  hasBot: boolean;
  threadsRefused?: boolean;
}

export interface Content {
  readonly blocks: Block[];
  readonly text?: string;
}

/** A message, a private reply or a modal, with each version that it has had. */
export interface Surface {
  readonly id: string;
  readonly kind: "message" | "ephemeral" | "modal" | "home";
  readonly room: Room;
  readonly versions: (Content | View)[];
  readonly owner?: Member;
  readonly thread?: string | undefined;
  readonly metadata?: unknown;
  /** The users whom it notified when it was posted. */
  readonly pinged?: string[];
  readonly files?: Seen["files"];
  /** The clicks in this modal that have had no update yet, oldest first. */
  readonly waiting?: Interaction[];
  /** The block whose link select holds a value. */
  pickedIn?: string | undefined;
}

/** One command or click. Its id is both its trigger and the end of its response_url. */
export interface Interaction {
  readonly id: string;
  readonly at: number;
  readonly member: Member;
  readonly room: Room;
  readonly from: Surface | undefined;
  triggered: boolean;
  responses: number;
  shown(seen: Seen): void;
  /** Called when the workspace's rate kept the modal from changing. */
  stalled(): void;
}

export function createWorld(options: PlatformOptions) {
  let count = 0;
  const faults: Pick<Platform, "fault"> & {
    methodFault: ((method: string) => Fault | undefined) | undefined;
    /** A call waits for what this gives. */
    methodGate: ((method: string) => Promise<void> | undefined) | undefined;
  } = { fault: undefined, methodFault: undefined, methodGate: undefined };
  return Object.assign(faults, {
    now: options.now ?? Date.now,
    rates: options.rates ?? false,
    validate: options.validate ?? true,
    url: "",
    botUrl: undefined as string | undefined,
    violations: [] as string[],
    calls: [] as Platform["calls"],
    /** Every call of the Web API, of whatever method. */
    requests: [] as { method: string; status: number }[],
    acknowledgementsMs: [] as number[],
    tokens: new Map<string, Workspace>(),
    /** OAuth codes that have not been exchanged. */
    codes: new Map<string, { workspace: Workspace; redirect: string | null }>(),
    interactions: new Map<string, Interaction>(),
    /** Files that are not yet shared. One has `content` once its bytes have come. */
    uploads: new Map<string, { name: string; length: number; content?: string }>(),
    modals: new Map<string, Surface>(),
    nextId: (prefix: string) => `${prefix}${String(++count).padStart(8, "0")}`,
  });
}
export type World = ReturnType<typeof createWorld>;

export const CALL_KINDS: Record<string, CallKind | "history"> = {
  "conversations.history": "history",
  "conversations.replies": "history",
  "chat.postMessage": "post",
  "chat.update": "edit",
  "chat.delete": "remove",
};

/** Slack's "no": HTTP 200 with an error code. */
export class Refusal extends Error {}

/** Refuses a malformed request, and keeps the reasons for the scenario to see. */
export function insist(world: World, code: string, check: () => string[]): void {
  const found = world.validate ? check() : [];
  world.violations.push(...found);
  if (found.length > 0) throw new Refusal(code);
}

export function hashOf(modal: Surface): string {
  return `${modal.id}.${modal.versions.length}`;
}

export function grantToken(world: World, workspace: Workspace): string {
  workspace.token = world.nextId("xoxb-");
  world.tokens.set(workspace.token, workspace);
  return workspace.token;
}
