import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect, test } from "@playwright/test";
import { railspec } from "../tools/site";

test("a page that `render --watch` wrote refreshes itself when the title is saved", async ({ page }) => {
  const path = (name: string) => test.info().outputPath(name);
  writeFileSync(path("mine.rail"), 'title "First" extends "1889"');
  const watcher = spawn(...railspec("render", path("mine.rail"), "--out", path("out"), "--watch"));
  try {
    await once(watcher.stdout, "data");
    await page.goto(pathToFileURL(path("out/index.html")).href);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("First");
    writeFileSync(path("mine.rail"), 'title "Second" extends "1889"');
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Second");
  } finally {
    watcher.kill();
  }
});
