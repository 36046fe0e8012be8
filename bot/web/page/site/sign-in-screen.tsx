import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { SignInView } from "../../wire.ts";
import { errorText, fetchJson } from "../shared/api.ts";
import { DeadEnd } from "../shared/basics.tsx";
import { type FieldProblem, InputField } from "../shared/field.tsx";
import { BusyForm } from "../shared/form.tsx";
import { say } from "../shared/locale.ts";
import { SITE_WORDS as WORDS } from "./words.ts";

const HEADING = say(WORDS.private);

interface SignInProps extends SignInView {
  /** What was wrong with a link's token. */
  readonly problem: string | undefined;
  onEntered(): Promise<void>;
}

/** For a browser that is not let in. The address is kept, so a race goes on afterwards. */
export function SignInScreen(props: SignInProps): JSX.Element {
  const [token, setToken] = useState("");
  const [problem, setProblem] = useState<FieldProblem>();
  useEffect(() => {
    if (props.problem) setProblem({ words: props.problem });
  }, [props.problem]);
  if (!props.byToken) {
    return <DeadEnd heading={HEADING} words={say(WORDS.onlyLocal)} />;
  }
  async function submit(): Promise<void> {
    const words = await enter(token);
    if (words === undefined) await props.onEntered();
    else setProblem({ words });
  }
  return (
    <DeadEnd heading={HEADING} words={say(WORDS.giveToken)}>
      <BusyForm onSubmit={submit}>
        <InputField
          label={say(WORDS.token)}
          input={{ type: "password" }}
          value={token}
          onValue={setToken}
          problem={problem}
        />
        <div class="row">
          <button type="submit" class="button primary">
            {say(WORDS.enter)}
          </button>
        </div>
      </BusyForm>
    </DeadEnd>
  );
}

/** Takes a token out of the address and its history. Gives what was wrong with it, if anything. */
export async function enterByLink(): Promise<string | undefined> {
  const { hash } = location;
  if (!hash.startsWith("#token=")) return undefined;
  history.replaceState(null, "", location.pathname);
  return enter(hash);
}

function enter(token: string): Promise<string | undefined> {
  return fetchJson("api/enter", { token }).then(() => undefined, errorText);
}
