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

const isBuilt = (title: string): boolean => existsSync(join(title, "engine", "npm"));

/** Makes the npm package of a title, or of a folder that `railspec build` wrote, and gives its folder. */
function makePackage(title: string): string {
  const out = isBuilt(title) ? resolve(title) : folderOf(title);
  if (!isBuilt(title)) execFileSync(...railspec("build", title, "--out", out), { stdio: "inherit" });
  const npm = join(out, "engine", "npm");
  // All titles share what they depend on.
  const env = { CARGO_TARGET_DIR: join(root, "target", "npm"), ...process.env };
  execFileSync("cargo", ["run", "--manifest-path", join(npm, "Cargo.toml")], { stdio: "inherit", env });
  return npm;
}

/** Writes the page, with one of its two beginnings. */
async function bundle(entry: "local" | "served", outdir: string, alias: Record<string, string> = {}): Promise<void> {
  await build({
    entryPoints: { main: join(web, "src", entry, "main.tsx"), style: join(web, "src", "style.css") },
    alias,
    tsconfigRaw: { compilerOptions: { jsx: "react-jsx", jsxImportSource: "preact" } },
    banner: { js: "/*! Built from web/ in railspec. It includes Preact (MIT licence, © Jason Miller). */" },
    bundle: true,
    format: "esm",
    minify: true,
    outdir,
  });
  copyFileSync(join(web, "index.html"), join(outdir, "index.html"));
}

/** Bundles the table with the package of a title. One that is given as its files gets its rules sheet too. */
export async function makeSite(title: string, site: string): Promise<void> {
  const npm = makePackage(title);
  await bundle("local", site, { rules: join(npm, "browser.js") });
  copyFileSync(join(npm, "wasm", "engine_bg.wasm"), join(site, "engine_bg.wasm"));
  if (!isBuilt(title)) execFileSync(...railspec("render", title, "--out", join(site, "rules")), { stdio: "inherit" });
}

/** Bundles the table of `railspec serve`, which the binary then takes in. */
export function makeServedTable(): Promise<void> {
  return bundle("served", join(root, "cli", "src", "serve", "table"));
}

/** Serves a folder to this computer alone, on the first free port from 8000 unless one is given. */
export async function serve(folder: string, port?: number): Promise<{ url: string; stop: () => Promise<void> }> {
  const server = await context({ logLevel: "silent" });
  const address = await server.serve({ servedir: folder, host: "127.0.0.1", ...(port === undefined ? {} : { port }) });
  return { url: `http://127.0.0.1:${address.port}/`, stop: () => server.dispose() };
}
