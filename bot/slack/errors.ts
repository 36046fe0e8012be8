import { WebAPIPlatformError, WebAPIRateLimitedError } from "@slack/web-api";
import { ChatError, type ChatTrouble } from "../../jobs/delivery/chat.ts";

/** A failed call. `code` is Slack's name for the failure, when it gave one. */
export class SlackError extends ChatError {
  readonly code: string;

  constructor(trouble: ChatTrouble, code: string, retryAfterMs?: number) {
    super(trouble, `The call to Slack failed: ${code}.`, retryAfterMs);
    this.code = code;
  }
}

const BAD_TOKEN =
  /^(invalid_auth|not_authed|token_(revoked|expired)|account_inactive|not_allowed_token_type)$/;

const TROUBLES: readonly (readonly [ChatTrouble, RegExp])[] = [
  ["limited", /^(rate_?limited|message_limit_exceeded)$/],
  ["gone", /^((message|thread|view)_)?not_found$|^cannot_reply_to_message$/],
  ["gone", /^(cant_update_message|edit_window_closed)$/],
  ["gone", /^restricted_action_(non_threadable_channel|thread_locked)$/],
  ["shut-out", BAD_TOKEN],
  ["shut-out", /^(not_in_channel|channel_not_found|is_(archived|inactive)|cant_delete_message)$/],
  ["shut-out", /^(restricted_action\w*|missing_scope|no_permission|(ekm_)?access_denied)$/],
  ["shut-out", /^team_access_not_granted$/],
  ["rejected", /^(invalid_\w+|\w+_too_(long|large)|no_text|hash_conflict|\w+_trigger_id)$/],
];

/** Keeps only Slack's code: the SDK's own errors hold the request, and so the token. */
export function slackError(error: unknown): SlackError {
  if (error instanceof SlackError) return error;
  if (error instanceof WebAPIRateLimitedError) {
    return new SlackError("limited", "ratelimited", error.retryAfter * 1000);
  }
  // The SDK gives a body that is not JSON as if it were a code.
  const code = error instanceof WebAPIPlatformError ? String(error.data.error) : "";
  if (!/^[a-z_]{1,60}$/.test(code)) return new SlackError("unsure", "no usable answer");
  return new SlackError(TROUBLES.find(([, codes]) => codes.test(code))?.[0] ?? "unsure", code);
}

export function isBadToken(error: SlackError): boolean {
  return BAD_TOKEN.test(error.code);
}
