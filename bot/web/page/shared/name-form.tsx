import { createContext, type JSX } from "preact";
import { useContext, useState } from "preact/hooks";
import { fetchJson } from "./api.ts";
import { InputField } from "./field.tsx";
import { BusyForm } from "./form.tsx";
import { say } from "./locale.ts";
import { useShell } from "./shell.tsx";
import { PAGE_WORDS as WORDS } from "./words.ts";

/** Set while the visitor has given no name, to what reloads the page's data once they have. */
export const Unnamed = createContext<(() => Promise<void>) | undefined>(undefined);

interface NameProps {
  readonly label: string;
  readonly saved: string;
  onSaved(): Promise<void>;
}

export function NameForm({ label, saved, onSaved }: NameProps): JSX.Element {
  const { toast } = useShell();
  const [typed, setTyped] = useState<string>();
  async function save(): Promise<void> {
    const name = await fetchJson<string>("api/name", { name: typed ?? saved });
    await onSaved();
    setTyped(undefined);
    toast(say(WORDS.nameSaved({ name })));
  }
  return (
    <BusyForm look="naming" onSubmit={save}>
      <InputField label={label} value={typed ?? saved} onValue={setTyped} />
      <button type="submit" class="button primary">
        {say(WORDS.saveName)}
      </button>
    </BusyForm>
  );
}

/** For the places where others are about to read the visitor's name. It holds nobody up. */
export function NamePrompt(): JSX.Element | null {
  const onSaved = useContext(Unnamed);
  return onSaved ? <NameForm label={say(WORDS.whatName)} saved="" onSaved={onSaved} /> : null;
}
