// The parts of the page around the table.

import type { ComponentChildren } from "preact";

export function Header({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <header>
      <h1>{title}</h1>
      <nav>{children}</nav>
    </header>
  );
}

export function Alert({ dismiss, children }: { dismiss?: () => void; children: ComponentChildren }) {
  return (
    <div role="alert">
      {children}
      {dismiss && (
        <button type="button" aria-label="Dismiss" onClick={dismiss}>
          ×
        </button>
      )}
    </div>
  );
}

/** Gives the text of the saved game that is picked. */
export function LoadButton({ load }: { load: (save: string) => void }) {
  async function read(input: HTMLInputElement) {
    const text = await input.files?.[0]?.text();
    input.value = "";
    if (text !== undefined) load(text);
  }
  return (
    <label class="button">
      Load
      <input type="file" accept=".json,application/json" onChange={(event) => read(event.currentTarget)} />
    </label>
  );
}
