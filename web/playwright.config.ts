import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));

export default defineConfig({
  testDir: "tests",
  globalSetup: "./tests/setup.ts",
  timeout: 240_000,
  expect: { timeout: 20_000 },
  workers: 2,
  reporter: "list",
  use: {
    actionTimeout: 20_000,
    viewport: { width: 1440, height: 860 },
    launchOptions: { executablePath: process.env.CHROMIUM ?? onPath.find(existsSync) },
  },
});
