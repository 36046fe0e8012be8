import type { JSX } from "preact";
import { useCallback, useState } from "preact/hooks";
import type { HomeView, PageReply } from "../../wire.ts";
import { errorText, sendRequest } from "../shared/api.ts";
import { PlainButton } from "../shared/basics.tsx";
import { say } from "../shared/locale.ts";
import { NameForm } from "../shared/name-form.tsx";
import { ReplyCard } from "../shared/reply-card.tsx";
import { useShell } from "../shared/shell.tsx";
import { PAGE_WORDS } from "../shared/words.ts";
import { SITE_WORDS as WORDS } from "./words.ts";

export function SettingsScreen({
  home,
  reload,
}: {
  home: HomeView;
  reload(): Promise<void>;
}): JSX.Element {
  const { toast } = useShell();
  const [wantsSites, setWantsSites] = useState<boolean>();
  const [erasing, setErasing] = useState(false);

  async function switchSites(on: boolean): Promise<void> {
    setWantsSites(on);
    const show = ({ card }: PageReply): void => void toast(card.summary);
    await sendRequest({ name: "settings", sites: on ? "on" : "off" }, show).catch((error) =>
      toast(errorText(error)),
    );
    await reload();
    setWantsSites(undefined);
  }

  const sites = wantsSites ?? home.sites;
  return (
    <section class="narrow">
      <h1>{say(WORDS.settings)}</h1>
      <div class="card">
        <NameForm label={say(WORDS.playerName)} saved={home.name} onSaved={reload} />
      </div>
      <div class="card blocks">
        <label class="tick">
          <input
            type="checkbox"
            role="switch"
            checked={sites}
            aria-checked={sites}
            onChange={() => switchSites(!sites)}
          />
          {say(WORDS.allowSites)}
        </label>
        <p class="note">{say(WORDS.sitesTerms)}</p>
      </div>
      <div class="card blocks">
        {!erasing && <p>{say(WORDS.dataKept)}</p>}
        {erasing ? (
          <EraseQuestion onErased={reload} onCancel={() => setErasing(false)} />
        ) : (
          <div class="row">
            <PlainButton onPress={() => setErasing(true)}>{say(WORDS.erase)}</PlainButton>
          </div>
        )}
      </div>
    </section>
  );
}

function EraseQuestion({
  onErased,
  onCancel,
}: {
  onErased(): void;
  onCancel(): void;
}): JSX.Element {
  const [isErased, setErased] = useState(false);
  const onPressed = useCallback(() => {
    setErased(true);
    onErased();
  }, [onErased]);
  return (
    <>
      <ReplyCard first={{ name: "forget" }} look="" onPressed={onPressed} />
      {!isErased && (
        <div class="row">
          <PlainButton onPress={onCancel}>{say(PAGE_WORDS.cancel)}</PlainButton>
        </div>
      )}
    </>
  );
}
