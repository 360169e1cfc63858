import { useState } from "preact/hooks";
import type { Kept, Shelf } from "./shelf";

interface Props {
  shelf: Shelf;
  /** The game that this tab has open, which cannot be deleted. */
  openId: string | undefined;
  open: (kept: Kept) => void;
  save: (kept: Kept) => void;
}

/** The games that this browser keeps. */
export function Games({ shelf, openId, open, save }: Props) {
  const [games, setGames] = useState(() => shelf.all());
  function remove(kept: Kept) {
    if (!confirm(`Delete this game for good?\n${kept.label}`)) return;
    shelf.remove(kept.id);
    setGames(shelf.all());
  }
  return games.length === 0 ? null : (
    <section class="games" aria-label="Earlier games">
      <h2>Earlier games</h2>
      <ul>
        {games.map((kept) => (
          <li key={kept.id} class="row">
            <span>
              {kept.label}
              {kept.changed > 0 && <small>{new Date(kept.changed).toLocaleString()}</small>}
            </span>
            <button type="button" onClick={() => open(shelf.get(kept.id) ?? kept)}>
              Open
            </button>
            <button type="button" onClick={() => save(kept)}>
              Download
            </button>
            <button type="button" disabled={kept.id === openId} onClick={() => remove(kept)}>
              Delete
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
