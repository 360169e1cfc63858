// From a title to a folder of static files that plays it.

import { execFileSync } from "node:child_process";
import { copyFileSync, existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build, context } from "esbuild";

const web = fileURLToPath(new URL("..", import.meta.url));
export const root = resolve(web, "..");

/** A program and its arguments: the binary that `RAILSPEC` names, or else this checkout's. */
export function railspec(...call: string[]): [string, string[]] {
  const fromSource = ["run", "--release", "--manifest-path", join(root, "Cargo.toml"), "--", ...call];
  return process.env.RAILSPEC ? [process.env.RAILSPEC, call] : ["cargo", fromSource];
}

/** Where all that is made from a title goes. */
export function folderOf(title: string): string {
  return join(root, "out", "table", basename(resolve(title)).toLowerCase());
}

/** Makes the npm package of a title, or of a folder that `railspec build` wrote, and gives its folder. */
export function makePackage(title: string): string {
  const isBuilt = existsSync(join(title, "engine", "npm"));
  const out = isBuilt ? resolve(title) : folderOf(title);
  if (!isBuilt) execFileSync(...railspec("build", title, "--out", out), { stdio: "inherit" });
  const npm = join(out, "engine", "npm");
  // All titles share what they depend on.
  const env = { CARGO_TARGET_DIR: join(root, "target", "npm"), ...process.env };
  execFileSync("cargo", ["run", "--manifest-path", join(npm, "Cargo.toml")], { stdio: "inherit", env });
  return npm;
}

/** Bundles the table with a package. */
export async function makeSite(npm: string, site: string): Promise<void> {
  await build({
    entryPoints: [join(web, "src", "main.tsx"), join(web, "src", "style.css")],
    alias: { rules: join(npm, "browser.js") },
    tsconfigRaw: { compilerOptions: { jsx: "react-jsx", jsxImportSource: "preact" } },
    bundle: true,
    format: "esm",
    minify: true,
    outdir: site,
  });
  copyFileSync(join(web, "index.html"), join(site, "index.html"));
  copyFileSync(join(npm, "wasm", "engine_bg.wasm"), join(site, "engine_bg.wasm"));
}

/** Serves a folder to this computer alone, on the first free port from 8000 unless one is given. */
export async function serve(folder: string, port?: number): Promise<{ url: string; stop: () => Promise<void> }> {
  const server = await context({ logLevel: "silent" });
  const address = await server.serve({ servedir: folder, host: "127.0.0.1", ...(port === undefined ? {} : { port }) });
  return { url: `http://127.0.0.1:${address.port}/`, stop: () => server.dispose() };
}
