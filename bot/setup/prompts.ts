import { setTimeout as sleep } from "node:timers/promises";
import * as clack from "@clack/prompts";
import type { Finding } from "../adapter.ts";
import { InputError, unquoted } from "../settings.ts";
import { EXIT, printable } from "../terminal.ts";

const CTRL_C = 3;

interface Question {
  readonly message: string;
  /** The setting that a secret is for. Its answer is never shown. */
  readonly secret?: string;
  readonly initialValue?: string | undefined;
  /** An answer that is plainly wrong throws an `InputError`, and is sent nowhere. */
  check(answer: string): Promise<readonly Finding[]>;
}

export async function choose<Value extends string>(
  message: string,
  options: clack.Option<Value>[],
): Promise<Value> {
  return answered(await clack.select({ message, options }));
}

export async function agree(message: string, initialValue: boolean): Promise<boolean> {
  return answered(await clack.confirm({ message, initialValue }));
}

/** Undefined when the answer is empty, which skips the step. */
export async function ask(question: Omit<Question, "check">): Promise<string | undefined> {
  const { secret, initialValue = "" } = question;
  const message = `${question.message} (empty to skip)`;
  const typed = answered(
    await (secret ? clack.password({ message }) : clack.text({ message, initialValue })),
  );
  return (secret ? pastedSecret(secret, typed ?? "") : unquoted(typed ?? "")) || undefined;
}

/** Asks until the answer passes its check, or is kept unchecked, or is empty. */
export async function askChecked(question: Question): Promise<string | undefined> {
  for (let { initialValue } = question; ; ) {
    const answer = await ask({ ...question, initialValue });
    if (answer === undefined) return undefined;
    initialValue = answer;
    const findings = await unheard(() => question.check(answer)).catch(asFindings);
    for (const { status, detail } of findings) {
      // A service's own reason may quote what it was sent.
      say(
        status,
        question.secret && answer.length > 8 ? detail.replaceAll(answer, "[secret]") : detail,
      );
    }
    const failed = findings.filter(({ status }) => status === "failed");
    if (failed.length === 0) return answer;
    const isUnknown = failed.every(({ unreachable }) => unreachable);
    if (isUnknown && (await agree("It could not be checked. Save it anyway?", false)))
      return answer;
  }
}

/**
 * People copy a token with its quotes, its header, or its whole line of `.env` or of a script.
 * A web page may add characters that cannot be seen.
 */
export function pastedSecret(name: string, typed: string): string {
  return typed
    .replace(/\p{Cf}|["'`“”‘’<>]|\s#.*/gu, "")
    .replace(new RegExp(`^\\s*(export\\s+)?(${name}|Authorization)\\s*[=:]`, "i"), "")
    .replace(/^\s*(Bot|Bearer)\s|[,;]\s*$/gi, "")
    .trim();
}

export function say(status: Finding["status"] | "note", text: string): void {
  const { success, warn, error, message } = clack.log;
  ({ ok: success, warning: warn, failed: error, note: message })[status](printable(text));
}

/** Keys pressed during `work` are dropped, since a secret that is pasted early would be echoed. */
async function unheard<T>(work: () => Promise<T>): Promise<T> {
  const listen = (keys: Buffer | string): void => {
    if (Buffer.from(keys).includes(CTRL_C)) leave();
  };
  process.stdin.setRawMode(true).on("data", listen).resume();
  try {
    return await work();
  } finally {
    process.stdin.setRawMode(false).off("data", listen).pause();
  }
}

/** Keys pressed during a long download would otherwise answer the next questions. */
export function dropTypedKeys(): Promise<void> {
  return unheard(() => sleep(50));
}

function asFindings(error: unknown): Finding[] {
  if (!(error instanceof InputError)) throw error;
  return [{ service: "Settings", status: "failed", detail: error.message }];
}

function answered<T>(answer: T | typeof clack.CANCEL_SYMBOL): T {
  return clack.isCancel(answer) ? leave() : answer;
}

function leave(): never {
  clack.cancel("Stopped. The steps that you finished are saved, and nothing else has changed.");
  process.exit(EXIT.interrupted);
}
