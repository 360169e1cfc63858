// A double click is one click. The first changes the page, so the second would press whatever has come under the pointer.

/** For how many milliseconds, and how many pixels round a click, a second one is taken as part of it. */
const SHIELD = { time: 500, radius: 12 };

/** Buttons that are meant to be clicked in a row, such as those that turn a tile, are marked `data-repeats`. */
export function absorbDoubleClicks(): void {
  let pressedButton = false;
  const look = (event: MouseEvent) => {
    // The browser knows the user's own pace for a double click, which can be slower than the shield's.
    if (pressedButton && event.detail === 2) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    const isByPointer = event.detail > 0;
    pressedButton =
      isByPointer && event.target instanceof Element && !!event.target.closest("button:not([data-repeats])");
    if (pressedButton) shield(event);
  };
  addEventListener("click", look, { capture: true });
}

/** Covers the place of a click for a moment. Not every browser counts the taps of a finger. */
function shield({ clientX, clientY }: MouseEvent): void {
  const cover = Object.assign(document.createElement("div"), { className: "shield" });
  const [left, top, size] = [clientX - SHIELD.radius, clientY - SHIELD.radius, 2 * SHIELD.radius].map(
    (it) => `${it}px`,
  );
  Object.assign(cover.style, { left, top, width: size, height: size });
  document.body.append(cover);
  setTimeout(() => cover.remove(), SHIELD.time);
}
