import type { JSX } from "preact";
import { PlainButton } from "./basics.tsx";
import { say } from "./locale.ts";
import { useShell } from "./shell.tsx";
import { PAGE_WORDS as WORDS } from "./words.ts";

interface CopyProps {
  readonly text: string;
  readonly label?: string;
  /** What to say once it is copied. */
  readonly done: string;
}

/** Only a secure page has a clipboard, so any other gets no button. */
export function CopyButton({ text, label = say(WORDS.copy), done }: CopyProps): JSX.Element | null {
  const { toast } = useShell();
  const copy = (): Promise<unknown> =>
    navigator.clipboard.writeText(text).then(
      () => toast(done),
      () => toast(say(WORDS.notCopied({ text }))),
    );
  return isSecureContext ? <PlainButton onPress={copy}>{label}</PlainButton> : null;
}
