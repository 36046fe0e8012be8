import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isGuest } from "../../../../core/guest.ts";
import type { Welcome } from "../../wire.ts";
import { errorText, fetchJson, PRIVATE_LINK, SEAT_LOST, wholeAddress } from "../shared/api.ts";
import { DeadEnd, Spinner } from "../shared/basics.tsx";
import { InputField } from "../shared/field.tsx";
import { BusyForm } from "../shared/form.tsx";
import { Isolate, Words } from "../shared/isolate.tsx";
import { say, sayWith } from "../shared/locale.ts";
import { PAGE_WORDS } from "../shared/words.ts";
import { GameScreen } from "./game-screen.tsx";
import { SITE_WORDS as WORDS } from "./words.ts";

// The screens that a private link opens, for a browser that need not be let in to the page.

const BROKEN = say(WORDS.brokenLink);

export function SeatScreen({ game }: { game: string }): JSX.Element {
  const [isSeated, setSeated] = useState(false);
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    addEventListener(
      SEAT_LOST,
      (event) => event instanceof CustomEvent && setProblem(event.detail),
    );
    addEventListener("hashchange", () => location.reload());
    takeSeat(game).then(
      () => setSeated(true),
      (error) => setProblem(errorText(error)),
    );
  }, [game]);
  if (problem) return <DeadEnd heading={BROKEN} words={problem} />;
  return isSeated ? <GameScreen game={game} /> : <Spinner>{say(PAGE_WORDS.loading)}</Spinner>;
}

/** Trades the secret for a cookie, and takes it out of the address, where others could read it. */
async function takeSeat(game: string): Promise<void> {
  if (location.hash === "") return;
  await fetchJson("enter", { secret: location.hash.slice(1) });
  history.replaceState(null, "", location.pathname);
  if (isGuest(PRIVATE_LINK?.split("/").at(-1) ?? ""))
    localStorage.setItem(seatKey(game), location.origin + location.pathname);
}

export function InviteScreen({ game }: { game: string }): JSX.Element {
  const secret = location.hash.slice(1);
  const [welcome, setWelcome] = useState<Welcome>();
  const [problem, setProblem] = useState<string>();
  const [name, setName] = useState("");
  useEffect(() => {
    addEventListener("hashchange", () => location.reload());
    async function greet(): Promise<void> {
      if (!(await returnToSeat(game))) setWelcome(await fetchJson<Welcome>("welcome", { secret }));
    }
    greet().catch((error) => setProblem(errorText(error)));
  }, [game, secret]);

  async function join(): Promise<void> {
    // They may have joined in another tab since this one opened.
    if (await returnToSeat(game)) return;
    const link = new URL(wholeAddress(await fetchJson<string>("join", { secret, name })));
    localStorage.setItem(seatKey(game), link.origin + link.pathname);
    location.replace(link);
  }

  if (problem) return <DeadEnd heading={BROKEN} words={problem} />;
  if (!welcome) return <Spinner>{say(PAGE_WORDS.loading)}</Spinner>;
  return (
    <section class="narrow">
      <h1>
        <Words>{welcome.title}</Words>
      </h1>
      <p class="lede">{sayWith(WORDS.invitation, { host: <Isolate words={welcome.host} /> })}</p>
      <BusyForm onSubmit={join}>
        <InputField label={say(WORDS.guestName)} value={name} onValue={setName} />
        <div class="row">
          <button type="submit" class="button primary large">
            {say(WORDS.join)}
          </button>
        </div>
      </BusyForm>
      <p class="note">{say(WORDS.guestTerms)}</p>
    </section>
  );
}

/** A guest who closed the tab has only the Invite link to come back by. A seat's address is no secret. */
function seatKey(game: string): string {
  return `wikirace-seat-${game}`;
}

/** Goes to this browser's seat in a game, if it still has one. */
async function returnToSeat(game: string): Promise<boolean> {
  const seat = localStorage.getItem(seatKey(game));
  if (seat === null || (await fetch(`${seat}/api/games/${game}/view`)).status === 403) return false;
  location.replace(seat);
  return true;
}
