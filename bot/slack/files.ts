import { fetch } from "undici";
import type { Reply, ReplyFile } from "../../commands/command.ts";
import { text, wordCard } from "../../core/cards/card.ts";
import { TIMEOUT_MS } from "./api.ts";
import { SlackError, slackError } from "./errors.ts";
import type { ReplyContext } from "./show-modal.ts";
import { SLACK_WORDS as WORDS } from "./words.ts";

/** A private reply cannot hold a file, so the file goes in a direct message, and the reply says so. */
export async function withFileSent(
  context: ReplyContext,
  answer: Reply<string>,
): Promise<Reply<string>> {
  const { file, ...reply } = answer;
  if (!file) return answer;
  const outcome = await sendFile(context, file).then(
    () => WORDS.fileSent({ name: file.name }),
    (error) =>
      slackError(error).code === "missing_scope" ? WORDS.fileNeedsScopes : WORDS.fileFailed,
  );
  const { blocks } = wordCard({ summary: outcome, blocks: [text(outcome)] }, context.locale);
  return { ...reply, card: { ...reply.card, blocks: [...reply.card.blocks, ...blocks] } };
}

async function sendFile(
  { api, place: { space }, user }: ReplyContext,
  { name, content }: ReplyFile,
): Promise<void> {
  // A file is shared with a conversation's id, and a user's is refused.
  const { channel } = await api(space, "conversations.open", { users: user });
  const body = Buffer.from(content);
  const slot = await api(space, "files.getUploadURLExternal", {
    filename: name,
    length: body.length,
  });
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const upload = await fetch(slot.upload_url, { method: "POST", body, signal });
  await upload.text();
  if (!upload.ok) throw new SlackError("unsure", "the upload failed");
  const files = [{ id: slot.file_id, title: name }];
  await api(space, "files.completeUploadExternal", { files, channel_id: channel.id });
}
