import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Line } from "rules";

/** How many lines are shown until somebody asks for all. */
const RECENT = 150;

interface Props {
  lines: Line[];
  /** The move after which the game is shown, if that is not the last. */
  at: number | undefined;
  goTo: (move: number) => void;
}

export function Log({ lines: all, at, goTo }: Props) {
  const lines = useMemo(() => all.filter((line) => line.emphasis !== "silent"), [all]);
  const [whole, setWhole] = useState(false);
  const box = useRef<HTMLElement>(null);
  const shown = at === undefined ? lines.length : lines.findLastIndex((line) => line.move_number <= at);
  const first = whole ? 0 : Math.max(0, shown - RECENT);
  useLayoutEffect(() => {
    const line = box.current?.querySelector<HTMLElement>(".later");
    box.current?.scrollTo(0, line ? line.offsetTop - box.current.clientHeight / 2 : box.current.scrollHeight);
  }, [lines, at]);
  return (
    <section class="log" aria-label="Log" ref={box}>
      {first > 0 && (
        <button type="button" onClick={() => setWhole(true)}>
          Show {first} earlier lines
        </button>
      )}
      {lines.slice(first).map(({ text, emphasis, move_number: move }, place) => (
        <p key={first + place} class={at !== undefined && move > at ? `${emphasis} later` : emphasis}>
          {lines[first + place - 1]?.move_number !== move && (
            <button
              type="button"
              tabIndex={-1}
              aria-label={`Show the game after move ${move}`}
              onClick={() => goTo(move)}
            >
              {move}
            </button>
          )}
          {text}
        </p>
      ))}
    </section>
  );
}
