import type { ComponentProps, JSX } from "preact";
import { useId, useLayoutEffect, useState } from "preact/hooks";
import { Isolate } from "./isolate.tsx";

/** The keys and the ARIA of an input that chooses from a list. Focus stays in the input. */
interface Combobox {
  /** The position of the option that Enter takes. */
  readonly pointed: number | undefined;
  point(at: number | undefined): void;
  readonly input: ComponentProps<"input">;
  readonly list: ComponentProps<"div">;
  option(at: number, words: string): JSX.Element;
}

export function useCombobox(label: string, count: number, choose: (at: number) => void): Combobox {
  const id = useId();
  const [wanted, point] = useState<number>();
  const pointed = wanted !== undefined && wanted < count ? wanted : undefined;
  const pointedId = pointed === undefined ? undefined : `${id}-${pointed}`;
  useLayoutEffect(() => {
    if (pointedId) document.getElementById(pointedId)?.scrollIntoView({ block: "nearest" });
  }, [pointedId]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing || count === 0) return;
    if (event.key === "ArrowDown") point(((pointed ?? -1) + 1) % count);
    else if (event.key === "ArrowUp") point((pointed || count) - 1);
    else if (event.key === "Enter" && pointed !== undefined) choose(pointed);
    else return;
    event.preventDefault();
  }

  return {
    pointed,
    point,
    input: {
      role: "combobox",
      autocomplete: "off",
      spellcheck: false,
      "aria-autocomplete": "list",
      "aria-controls": id,
      "aria-expanded": count > 0,
      "aria-activedescendant": pointedId,
      onKeyDown,
    },
    list: {
      id,
      role: "listbox",
      hidden: count === 0,
      tabIndex: -1,
      "aria-label": label,
      onMouseDown: (event) => event.preventDefault(),
    },
    option(at, words) {
      const option: ComponentProps<"div"> = {
        id: `${id}-${at}`,
        role: "option",
        "aria-selected": at === pointed,
        onClick: () => choose(at),
      };
      return (
        <div key={words} {...option}>
          <Isolate words={words} />
        </div>
      );
    },
  };
}
