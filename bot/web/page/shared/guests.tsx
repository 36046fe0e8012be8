import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { GuestList, Hosted } from "../../wire.ts";
import { wholeAddress } from "./api.ts";
import { Dialog, PlainButton } from "./basics.tsx";
import { CopyButton } from "./copy-button.tsx";
import { Isolate } from "./isolate.tsx";
import { say, sayWith } from "./locale.ts";
import { NamePrompt } from "./name-form.tsx";
import { useShell } from "./shell.tsx";
import { PAGE_WORDS as WORDS } from "./words.ts";

const THIS_MACHINE = /^https?:\/\/(localhost|127\.[\d.]+|\[::1\])[:/]/;

interface GuestProps {
  readonly game: string;
  readonly list: GuestList;
}

/** The ways to bring others in, as far as the viewer has them. */
export function HostTools({ game, view }: { game: string; view: Hosted }): JSX.Element {
  const { guests, sharedScreen } = view;
  return (
    <>
      {guests && <InviteButton game={game} list={guests} hasScreen={sharedScreen !== undefined} />}
      {sharedScreen && (
        <a class="button" href={sharedScreen} target="_blank" rel="noreferrer">
          {say(WORDS.sharedScreen)}
        </a>
      )}
    </>
  );
}

/** The host's way to the Invite link, and to those who came by it. */
function InviteButton({ game, list, hasScreen }: GuestProps & { hasScreen: boolean }): JSX.Element {
  const { send } = useShell();
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <PlainButton onPress={() => setOpen(true)}>{say(WORDS.invite)}</PlainButton>
      {isOpen && (
        <Dialog label={say(WORDS.invite)} onClose={close}>
          <div class="blocks">
            <header class="spread">
              <h2>{say(WORDS.invite)}</h2>
              <PlainButton look="close" label={say(WORDS.close)} onPress={close}>
                ×
              </PlainButton>
            </header>
            <p>{say(WORDS.inviteTerms)}</p>
            <NamePrompt />
            {list.link === undefined ? (
              <div class="row">
                <PlainButton look="primary" onPress={() => send({ name: "invite", game })}>
                  {say(WORDS.makeLink)}
                </PlainButton>
              </div>
            ) : (
              <InviteLink href={wholeAddress(list.link)} />
            )}
            {hasScreen && list.link !== undefined && <ScreenSwitch game={game} list={list} />}
            <Guests game={game} list={list} />
          </div>
        </Dialog>
      )}
    </>
  );
}

function InviteLink({ href }: { href: string }): JSX.Element {
  return (
    <>
      <div class="spread">
        <input
          readOnly
          aria-label={say(WORDS.inviteLink)}
          value={href}
          onFocus={(event) => event.currentTarget.select()}
        />
        <CopyButton text={href} done={say(WORDS.inviteCopied)} />
      </div>
      {THIS_MACHINE.test(href) && (
        <p class="note">
          {sayWith(WORDS.onlyThisMachine, {
            publicUrl: <code>PUBLIC_URL</code>,
            host: <code>HOST=0.0.0.0</code>,
          })}
        </p>
      )}
    </>
  );
}

function ScreenSwitch({ game, list }: GuestProps): JSX.Element {
  const { send } = useShell();
  const [isOn, setOn] = useState(list.isOnScreen ?? false);
  function toggle(): void {
    setOn(!isOn);
    send({ name: "invite", game, onScreen: !isOn });
  }
  return (
    <label class="tick">
      <input type="checkbox" checked={isOn} onChange={toggle} />
      {say(WORDS.showQrCode)}
    </label>
  );
}

function Guests({ game, list }: GuestProps): JSX.Element | null {
  const { send } = useShell();
  return list.guests.length > 0 ? (
    <ul class="open-games" aria-label={say(WORDS.guests)}>
      {list.guests.map(({ id, name }) => (
        <li key={id} class="spread">
          <Isolate words={name} />
          <PlainButton
            look="danger"
            label={say(WORDS.removeGuest({ name }))}
            onPress={() => send({ name: "remove", game, guest: id })}
          >
            {say(WORDS.remove)}
          </PlainButton>
        </li>
      ))}
    </ul>
  ) : null;
}
