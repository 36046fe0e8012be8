import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

export interface WithChildren {
  readonly children?: ComponentChildren;
}

interface ButtonProps extends WithChildren {
  readonly look?: string;
  /** Its name, where its face is only a sign. */
  readonly label?: string;
  onPress(): void;
}

export function PlainButton({ look = "", label, onPress, children }: ButtonProps): JSX.Element {
  return (
    <button type="button" class={`button ${look}`} aria-label={label} onClick={() => onPress()}>
      {children}
    </button>
  );
}

export function Spinner({ children }: WithChildren): JSX.Element {
  return (
    <p class="waiting" role="status">
      {children}
    </p>
  );
}

/** A screen that only says why there is nothing to show, and what to do. */
export function DeadEnd(props: WithChildren & { heading: string; words?: string }): JSX.Element {
  return (
    <section class="narrow">
      <h1>{props.heading}</h1>
      <p class="lede">{props.words}</p>
      {props.children}
    </section>
  );
}

/** A question over the screen. What is under it keeps its scroll, its typing and its focus. */
export function Dialog(props: WithChildren & { label: string; onClose(): void }): JSX.Element {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    return () => dialog?.close();
  }, []);
  return (
    <dialog ref={ref} class="card" aria-label={props.label} onCancel={props.onClose}>
      {props.children}
    </dialog>
  );
}

/** Starts a new screen at its top, for the eye and for the keyboard. */
export function toTop(): void {
  scrollTo(0, 0);
  document.querySelector("main")?.focus({ preventScroll: true });
}

export function useTabTitle(title: string): void {
  useLayoutEffect(() => {
    const whole = `${title} · wikirace`;
    document.title = whole;
    return () => {
      if (document.title === whole) document.title = "wikirace";
    };
  }, [title]);
}
