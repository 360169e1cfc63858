import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Line } from "rules";

/** How many lines are shown until somebody asks for all. */
const RECENT = 150;

export function Log({ lines: all }: { lines: Line[] }) {
  const lines = useMemo(() => all.filter((line) => line.emphasis !== "silent"), [all]);
  const [whole, setWhole] = useState(false);
  const box = useRef<HTMLElement>(null);
  const first = whole ? 0 : Math.max(0, lines.length - RECENT);
  useLayoutEffect(() => box.current?.scrollTo(0, box.current.scrollHeight), [lines]);
  return (
    <section class="log" aria-label="Log" ref={box}>
      {first > 0 && (
        <button type="button" onClick={() => setWhole(true)}>
          Show {first} earlier lines
        </button>
      )}
      {lines.slice(first).map((line, place) => (
        <p key={first + place} class={line.emphasis}>
          {line.text}
        </p>
      ))}
    </section>
  );
}
