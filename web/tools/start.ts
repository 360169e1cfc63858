// `npm start -- TITLE [--port N] [--no-serve]`

import { join } from "node:path";
import { parseArgs } from "node:util";
import { folderOf, makeSite, serve } from "./site";

async function start(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { port: { type: "string" }, "no-serve": { type: "boolean" } },
  });
  const [title] = positionals;
  if (title === undefined || positionals.length > 1 || !/^\d*$/.test(values.port ?? "")) {
    throw new Error("name one title, as in: npm start -- 1870 [--port 8000] [--no-serve]");
  }
  // npm runs a script in its package's folder, but a path was typed somewhere else.
  process.chdir(process.env.INIT_CWD ?? ".");
  const site = join(folderOf(title), "site");
  await makeSite(title, site);
  console.log(`The table is in ${site}, which any web server can serve.`);
  if (!values["no-serve"]) {
    const { url } = await serve(site, values.port ? Number(values.port) : undefined);
    console.log(`Play at ${url} (Ctrl-C stops).`);
  }
}

await start().catch((error: unknown) => {
  console.error(`error: ${error instanceof Error ? error.message : error}`);
  process.exit(1);
});
