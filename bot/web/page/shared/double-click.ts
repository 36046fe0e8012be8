/** Safari on a phone counts no taps, so a second one is known by its time and place. */
const DOUBLE_TAP = { ms: 350, px: 24 };

/**
 * The next page can arrive between the two clicks of a double click, and the second would then
 * follow whatever had come under the pointer. A control with `data-repeats` takes every click.
 */
export function ignoreSecondClicks(): void {
  let last: MouseEvent | undefined;
  let byTouch = false;
  addEventListener("pointerdown", ({ pointerType }) => {
    byTouch = pointerType === "touch";
  });
  const guard = (click: MouseEvent): void => {
    const { target, detail, timeStamp, x, y } = click;
    const secondTap =
      byTouch &&
      detail > 0 &&
      last !== undefined &&
      timeStamp - last.timeStamp < DOUBLE_TAP.ms &&
      Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.px;
    last = click;
    const repeats = target instanceof Element && target.closest("input, label, [data-repeats]");
    if (repeats || (detail < 2 && !secondTap)) return;
    click.preventDefault();
    click.stopPropagation();
  };
  addEventListener("click", guard, { capture: true });
}
